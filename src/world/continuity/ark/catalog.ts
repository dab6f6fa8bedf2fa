import { createHash, hash } from "node:crypto";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { Database } from "../../../store/database.ts";
import { CONTINUITY_SCHEMA } from "../manifests.ts";

export const ARK_SCHEMA = "nexus-world-ark/1";
export const ARK_MANIFEST = "ARK_MANIFEST.json";
export const SUMS = "SHA256SUMS";
export const NOTES = ["FORMAT.md", "RECOVERY.md"] as const;

/** Temporary tables spill to a file that is gone with the process, however it ends. */
const TABLES = `
  PRAGMA temp_store = FILE;
  CREATE TEMP TABLE manifests (generation INTEGER PRIMARY KEY, digest BLOB, sum BLOB);
  CREATE TEMP TABLE objects (digest BLOB, sum BLOB);
  BEGIN`;
const CHUNK = 1 << 16;

type File = { digest: string; sum: string };

type Pieces = Iterable<string> | AsyncIterable<Buffer>;

export async function sumOf(pieces: Pieces, opening = ""): Promise<string> {
  const digest = createHash("sha256").update(opening);
  for await (const piece of pieces) digest.update(piece);
  return digest.digest("hex");
}

export async function noteSumsIn(root: string): Promise<Map<string, string>> {
  const sums = new Map<string, string>();
  for (const note of NOTES) sums.set(note, await sumOf(createReadStream(join(root, note))));
  return sums;
}

function* joined<Item>(items: Iterable<Item>, text: (item: Item) => string, separator = ""): Generator<string> {
  let chunk = "";
  let before = "";
  for (const item of items) {
    chunk += before + text(item);
    before = separator;
    if (chunk.length < CHUNK) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

/**
 * The files of an Ark, from which its two lists are written. The lists of a large Ark do not fit in memory, so they
 * are never parsed: to check them is to write them again from the files and compare.
 */
export class Catalog {
  #noteSums = new Map<string, string>();
  readonly #db = new Database(undefined, { schema: "" });

  constructor() {
    this.#db.exec(TABLES);
  }

  addManifest(generation: number, ref: string, text: string): void {
    this.#db.run(
      "INSERT INTO manifests VALUES (?, unhex(?), unhex(?))",
      generation,
      ref.slice(-64),
      hash("sha256", text),
    );
  }

  addObject(ref: string, text: string): void {
    this.#db.run("INSERT INTO objects VALUES (unhex(?), unhex(?))", ref.slice(-64), hash("sha256", text));
  }

  /** Call it once every object and manifest is added, so that each list is sorted only once. */
  finish(noteSums: Map<string, string>): void {
    this.#noteSums = noteSums;
    for (const table of ["manifests", "objects"])
      this.#db.exec(`CREATE INDEX ${table}_by_digest ON ${table} (digest, sum)`);
  }

  /** An object that was committed twice is counted once. */
  objectCount(): number {
    return (
      this.#db.get<{ count: number }>("SELECT count(*) AS count FROM (SELECT 1 FROM objects GROUP BY digest)")?.count ??
      0
    );
  }

  /** The first name in a folder that does not belong there. */
  strangerAmong(folder: "objects" | "manifests", names: Iterable<string>): string | undefined {
    for (const name of names) {
      const listed = this.#db.get(`SELECT 1 FROM ${folder} WHERE digest = unhex(?)`, name.slice(0, 64));
      if (!listed || !/^[0-9a-f]{64}\.json$/.test(name)) return name;
    }
    return undefined;
  }

  sums(): Generator<string> {
    return joined(this.#files(), ([name, sum]) => `${sum}  ${name}\n`);
  }

  /** ARK_MANIFEST.json from after its first field, `ark_ref`, which is the ref of the rest. */
  *manifestAfterRef(head: { ref: string; generation: number }, epoch: string): Generator<string> {
    yield `"authority_effect":"none","compute_epoch":${epoch},"continuity_schema_version":"${CONTINUITY_SCHEMA}","files":{`;
    yield* joined(this.#files(), ([name, sum]) => `"${name}":"${sum}"`, ",");
    yield `},"generation":${head.generation},"manifest_refs":[`;
    yield* joined(this.#manifestRefs(), ({ ref }) => `"${ref}"`, ",");
    yield '],"object_refs":[';
    yield* joined(this.#sorted("objects"), ({ digest }) => `"object:${digest}"`, ",");
    yield `],"primary_digest_algorithm":"sha256","recognized_head_ref":"${head.ref}","restore_policy":"new_target_only",`;
    yield `"schema_version":"${ARK_SCHEMA}","serialization":"canonical-json-utf8"}`;
  }

  close(): void {
    this.#db.close();
  }

  #manifestRefs(): Iterable<{ ref: string }> {
    return this.#db.each("SELECT 'world-manifest:' || lower(hex(digest)) AS ref FROM manifests ORDER BY generation");
  }

  #sorted(table: string): Iterable<File> {
    return this.#db.each(
      `SELECT lower(hex(digest)) AS digest, lower(hex(sum)) AS sum FROM ${table} GROUP BY ${table}.digest ORDER BY ${table}.digest`,
    );
  }

  *#files(): Generator<[name: string, sum: string]> {
    yield* this.#noteSums;
    for (const folder of ["manifests", "objects"])
      for (const { digest, sum } of this.#sorted(folder)) yield [`${folder}/${digest}.json`, sum];
  }
}

/** Hashes the pieces of `manifestAfterRef` into the Ark's ref. */
export const arkRefOf = async (pieces: Pieces): Promise<string> => `world-ark:${await sumOf(pieces, "world-ark\0{")}`;

export const manifestOpening = (ark_ref: string): string => `{"ark_ref":"${ark_ref}",`;
