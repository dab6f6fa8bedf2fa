import { canonical } from "../core/canonical.ts";
import type { JsonObject } from "../core/json.ts";
import { oneLine, shorten } from "../core/text.ts";
import { linksIn } from "./lineage/links.ts";

const STATUS_FIELDS = ["state", "stage", "relation_type", "transition", "region_id", "operation", "result_state"];
const TEXT_FIELDS = ["statement", "title", "filename", "text", "question", "content"];

/** A payload in a few words. */
export function summaryOf(payload: JsonObject): string {
  const texts = (fields: string[]): string[] =>
    fields.map((field) => payload[field]).filter((value) => typeof value === "string");
  const known = [...texts(STATUS_FIELDS), ...texts(TEXT_FIELDS).slice(0, 1)].join(" · ");
  // A record that is mostly refs says nothing in a few words.
  const summary = known || (linksIn(payload).length > 0 ? "" : canonical(payload));
  return shorten(oneLine(summary.slice(0, 1000)), 72);
}
