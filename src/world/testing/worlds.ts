import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";

export const note = async (nexus, text) =>
  (await nexus.call("world.create", { object_type: "note", payload: { text } })).object.object_id;

export const read = async (nexus, object_ref) => (await nexus.call("world.inspect", { object_ref })).object;
export const status = async (nexus) => (await nexus.call("world.continuity.status", {})).continuity;
export const scrub = async (nexus, input = {}) => (await nexus.call("world.continuity.scrub", input)).scrub;

/** Changes a world's file behind the runtime's back. */
export function tamper(root, sql) {
  const db = new DatabaseSync(join(root, "world.sqlite"), { timeout: 5000 });
  db.exec(sql);
  db.close();
}

export const damage = (root, ref) =>
  tamper(root, `UPDATE entries SET body = replace(body, 'actor', 'actur') WHERE digest = unhex('${ref.slice(-64)}')`);
