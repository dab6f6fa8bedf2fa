import { isJsonObject, type Json, type JsonObject } from "../../core/json.ts";
import type { Wire } from "../wire.ts";

const BOUND = /^(?:(?:min|max)(?:Items|Length|imum)|exclusiveM(?:in|ax)imum|multipleOf)$/;

/** A bound is a number; a property that happens to have its name is a schema, and stays. */
function unbounded(value: Json): Json {
  if (Array.isArray(value)) return value.map(unbounded);
  if (!isJsonObject(value)) return value;
  const kept = Object.entries(value).filter(([key, inner]) => !(BOUND.test(key) && typeof inner === "number"));
  return Object.fromEntries(kept.map(([key, inner]) => [key, unbounded(inner)]));
}

/** For providers that refuse a schema with bounds on lengths or numbers. */
export const withoutBounds =
  (wire: Wire): Wire =>
  (send, prompt) =>
    wire(send, { ...prompt, schema: prompt.schema && (unbounded(prompt.schema) as JsonObject) });
