import { invalid } from "../core/errors.ts";
import { isJsonObject, type Json } from "../core/json.ts";
import { SECRET_NAME } from "./assignments.ts";
import { type ScrubEvent, scrub, secretTypes } from "./scrub.ts";

export type ScrubSummary = { changed: boolean; event_count: number; secret_types: string[] };

const SECRET_KEY = new RegExp(`${SECRET_NAME}$`, "i");

/** Scrubs every string and key at any depth, each on its own. A value under a key such as `password` goes too. */
export function scrubJson<Value extends Json>(value: Value): { value: Value; summary: ScrubSummary } {
  const events: ScrubEvent[] = [];

  function clean(text: string, key = ""): string {
    const alone = scrub(text);
    const named =
      !alone.changed && SECRET_KEY.test(key) ? scrub(`${key}: ${JSON.stringify(text)}`).events[0] : undefined;
    for (const event of named ? [named] : alone.events) events.push(event);
    return named?.placeholder ?? alone.text;
  }

  function walk(item: Json, key?: string): Json {
    if (typeof item === "string") return clean(item, key);
    if (Array.isArray(item)) return item.map((inner) => walk(inner, key));
    if (!isJsonObject(item)) return item;
    const entries = Object.entries(item).map(([name, inner]) => [clean(name), walk(inner, name)]);
    const cleaned = Object.fromEntries(entries);
    if (Object.keys(cleaned).length < entries.length) {
      throw invalid("Two keys become the same once their secrets are removed. Keep secrets out of keys.");
    }
    return cleaned;
  }

  const cleaned = walk(value) as Value;
  const summary = { changed: events.length > 0, event_count: events.length, secret_types: secretTypes(events) };
  return { value: cleaned, summary };
}
