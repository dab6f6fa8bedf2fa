import type { Json } from "../../core/json.ts";
import { isRef } from "../../core/ref.ts";
import type { Index } from "../../store/store.ts";
import { PRESENCE_TYPES } from "../presence/event.ts";
import { EXPERIMENT, HYPOTHESIS, RELATION } from "./kinds.ts";

export type Link = { field: string; ref: string };

/** Every object ref in a value, each with the name of the field that holds it. */
export function linksIn(value: Json, field = ""): Link[] {
  if (typeof value === "string") return isRef("object", value) ? [{ field, ref: value }] : [];
  if (Array.isArray(value)) return value.flatMap((item) => linksIn(item, field));
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => linksIn(item, key));
}

/** Which records point at an object. */
export const linkIndex: Index = {
  name: "lineage_links",
  types: [RELATION, HYPOTHESIS, EXPERIMENT, ...PRESENCE_TYPES],
  schema: `CREATE TABLE IF NOT EXISTS lineage_links (
    digest BLOB, field TEXT, seq INTEGER, PRIMARY KEY (digest, field, seq)
  ) WITHOUT ROWID`,
  add(db, { seq, content }) {
    const { metadata, ...fields } = content.payload;
    for (const { field, ref } of linksIn(fields))
      db.run("INSERT OR IGNORE INTO lineage_links VALUES (unhex(?), ?, ?)", ref.slice(-64), field, seq);
  },
};
