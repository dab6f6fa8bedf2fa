// What an Ark says of itself in ARK_MANIFEST.json, which is too large to parse.
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { NexusError } from "../../../core/errors.ts";
import { BadFile, loadFile, manifestIn, nameOf, statOf } from "../files.ts";
import { ARK_MANIFEST, ARK_SCHEMA, arkRefOf, manifestOpening, NOTES, noteSumsIn } from "./catalog.ts";

export type Claims = {
  ark_ref: string;
  epoch: string;
  head: { ref: string; generation: number };
  noteSums: Map<string, string>;
};

const EDGE_BYTES = 1024;
const LISTED_MANIFEST = /[[,]"(world-manifest:[0-9a-f]{64})"/g;
const LISTED_BYTES = ',"world-manifest:"'.length + 64;

/** The facts that lie at the file's two ends. The file is checked against its own ref, and the notes against it. */
export async function claimsOf(root: string): Promise<Claims> {
  const { size } = statOf(root, ARK_MANIFEST);
  const part = (start: number, end?: number) => createReadStream(join(root, ARK_MANIFEST), { start, end });
  const opening = await text(part(0, EDGE_BYTES));
  const ending = await text(part(Math.max(0, size - EDGE_BYTES)));
  const [, ark_ref, epoch] = /^\{"ark_ref":"(world-ark:\w{64})",.*"compute_epoch":(-?\d+|null),/.exec(opening) ?? [];
  const [, ref] = /"recognized_head_ref":"(world-manifest:[0-9a-f]{64})".*\n$/.exec(ending) ?? [];
  if (ending.includes('"nexus-world-ark/') && !ending.includes(`"${ARK_SCHEMA}"`))
    throw new NexusError("world_ark_invalid", `This Ark has a newer format than ${ARK_SCHEMA}. Upgrade NEXUS.`);
  if (!ark_ref || !epoch || !ref || ark_ref !== (await arkRefOf(part(manifestOpening(ark_ref).length, size - 2))))
    throw new BadFile(ARK_MANIFEST, "is damaged");
  for (const note of NOTES) statOf(root, note);
  const noteSums = await noteSumsIn(root);
  for (const [note, sum] of noteSums)
    if (!opening.includes(`"${note}":"${sum}"`)) throw new BadFile(note, "does not match its digest");
  const { generation } = manifestIn(loadFile(root, nameOf("manifests", ref)), ref);
  return { ark_ref, epoch, head: { ref, generation }, noteSums };
}

/** Its `manifest_refs`, oldest first. */
export async function* listedManifests(root: string): AsyncGenerator<string> {
  let unfinished = "";
  for await (const chunk of createReadStream(join(root, ARK_MANIFEST), "latin1")) {
    const piece = unfinished + chunk;
    for (const [, ref] of piece.matchAll(LISTED_MANIFEST)) yield ref as string;
    unfinished = piece.slice(1 - LISTED_BYTES);
  }
}
