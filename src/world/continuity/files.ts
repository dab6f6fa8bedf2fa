// The layout that Arks and the Python runtime share: one file of canonical JSON for each object and each manifest.
import { isUtf8 } from "node:buffer";
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { canonical } from "../../core/canonical.ts";
import { NexusError } from "../../core/errors.ts";
import { isJsonObject, type JsonObject } from "../../core/json.ts";
import { LIMITS, mebibytes } from "../../core/limits.ts";
import { parseJson } from "../../core/parse-json.ts";
import { isRef, refOfText } from "../../core/ref.ts";
import type { Row } from "../../store/rows.ts";
import { attempt } from "./copy.ts";
import { bodyOf, type Link, MANIFEST, type Manifest } from "./manifests.ts";

/** No request can make an object this large. */
const MAX_FILE_BYTES = 8 * LIMITS.requestBytes;

/** A file that cannot be taken as it is. The message names it, from the root of its world or Ark. */
export class BadFile extends NexusError {
  constructor(name: string, cause: string) {
    super("world_continuity_corrupt", `${name} ${cause}`);
  }
}

export const nameOf = (folder: string, ref: string): string => `${folder}/${ref.slice(-64)}.json`;

export const objectFile = ({ digest, body }: Omit<Row, "seq">): string =>
  `{"object_id":"object:${digest}",${body.slice(1)}\n`;

export const manifestFile = ({ ref, body }: Pick<Link, "ref" | "body">): string =>
  `${body.replace('],"object_ref":', `],"manifest_ref":"${ref}","object_ref":`)}\n`;

export function statOf(root: string, name: string, kind: "file" | "folder" = "file") {
  const stats = lstatSync(join(root, name), { throwIfNoEntry: false });
  if (!stats) throw new BadFile(name, "is missing");
  if (stats.isSymbolicLink()) throw new BadFile(name, "is a link");
  if (kind === "file" ? !stats.isFile() : !stats.isDirectory()) throw new BadFile(name, `is not a ${kind}`);
  return stats;
}

export type LoadedFile = { name: string; bytes: Buffer; modified: number };

export function loadFile(root: string, name: string): LoadedFile {
  const { size, mtimeMs } = statOf(root, name);
  if (size > MAX_FILE_BYTES) throw new BadFile(name, `is over ${mebibytes(MAX_FILE_BYTES)}`);
  const bytes = attempt(() => readFileSync(join(root, name)));
  if (!bytes) throw new BadFile(name, "cannot be read");
  return { name, bytes, modified: mtimeMs };
}

export function jsonIn({ name, bytes }: LoadedFile): { text: string; value: JsonObject } {
  const text = bytes.toString();
  const value = attempt(() => parseJson(text));
  if (!isUtf8(bytes) || !isJsonObject(value)) throw new BadFile(name, "is not a JSON object");
  return { text, value };
}

export type FoundObject = { row: Omit<Row, "seq">; text: string; payload: JsonObject };

export const readObject = (root: string, ref: string): FoundObject =>
  objectIn(loadFile(root, nameOf("objects", ref)), ref);

export function objectIn(file: LoadedFile, ref: string): FoundObject {
  const { name, modified } = file;
  const { text, value } = jsonIn(file);
  const { object_type, payload, provenance } = value;
  if (typeof object_type !== "string" || !object_type || !isJsonObject(payload) || !isJsonObject(provenance))
    throw new BadFile(name, "is not a world object");
  const body = canonical({ object_type, payload, provenance });
  if (refOfText("object", body) !== ref) throw new BadFile(name, "does not match its ref");
  const row = { digest: ref.slice(-64), type: object_type, stored_at: Math.floor(modified), body };
  if (text !== objectFile(row)) throw new BadFile(name, "is not in canonical form");
  return { row, text, payload };
}

export type FoundManifest = Manifest & { ref: string; body: string; text: string };

const isRefOf = (prefix: string, value: unknown): boolean => typeof value === "string" && isRef(prefix, value);

function isManifest({ generation, previous_manifest_ref, object_ref, inventory_refs: inventory }: JsonObject): boolean {
  if (!Array.isArray(inventory) || !Number.isSafeInteger(generation)) return false;
  if (generation !== 0)
    return inventory.length === 0 && isRefOf(MANIFEST, previous_manifest_ref) && isRefOf("object", object_ref);
  const sorted = inventory.every((ref, at) => isRefOf("object", ref) && String(ref) > String(inventory[at - 1] ?? ""));
  return sorted && previous_manifest_ref === null && object_ref === null;
}

export function manifestIn(file: LoadedFile, ref: string): FoundManifest {
  const { name } = file;
  const { text, value } = jsonIn(file);
  if (!isManifest(value)) throw new BadFile(name, "is not a manifest");
  const body = bodyOf(value as Manifest);
  if (refOfText(MANIFEST, body) !== ref || text !== manifestFile({ ref, body }))
    throw new BadFile(name, "does not match its ref");
  return Object.assign(value as Manifest, { ref, body, text });
}
