// The history of a world is a chain of manifests: a baseline, then one for each commit. Nearly all of them follow from
// the order of the rows, so they are worked out when needed. Only those that do not are kept, as they were found.
import { canonical } from "../../core/canonical.ts";
import { refOfText } from "../../core/ref.ts";
import type { Database } from "../../store/database.ts";

export const CONTINUITY_SCHEMA = "nexus-world-continuity/1";
export const MANIFEST = "world-manifest";

export type Manifest = {
  generation: number;
  previous_manifest_ref: string | null;
  object_ref: string | null;
  inventory_refs?: string[];
  write_quorum?: number;
  replica_ids?: string[];
};

/** A place in the chain. `seq` counts the objects that the chain holds up to there. */
export type Head = { generation: number; ref: string; seq: number };

/** `body` is the canonical text that the ref covers. */
export type Link = Head & { body: string };

export const MANIFEST_TABLES = `
  CREATE TABLE kept_manifests (generation INTEGER PRIMARY KEY, ref TEXT NOT NULL, seq INTEGER NOT NULL, body TEXT NOT NULL);
  CREATE TABLE manifest_checkpoints (generation INTEGER PRIMARY KEY, ref TEXT NOT NULL, seq INTEGER NOT NULL)`;

/** Finding the head never takes more hashes than this. */
export const CHECKPOINT_EVERY = 64;
const PAGE = 512;

export const bodyOf = (manifest: Manifest): string =>
  canonical({
    authority_effect: "none",
    digest_policy: { continuity_identity: "sha256", object_identity: "sha256" },
    event_type: manifest.generation === 0 ? "legacy_baseline" : "object_commit",
    generation: manifest.generation,
    inventory_refs: manifest.inventory_refs ?? [],
    object_ref: manifest.object_ref,
    previous_manifest_ref: manifest.previous_manifest_ref,
    replica_ids: manifest.replica_ids ?? ["primary"],
    schema_version: CONTINUITY_SCHEMA,
    write_quorum: manifest.write_quorum ?? 1,
  });

/** The manifest that follows from committing a new object, or the empty baseline. */
export function derivedLink(previous: Head | undefined, object_ref: string | null, seq: number): Link {
  const generation = previous ? previous.generation + 1 : 0;
  const body = bodyOf({ generation, previous_manifest_ref: previous?.ref ?? null, object_ref });
  return { generation, ref: refOfText(MANIFEST, body), seq, body };
}

export function keepLink(db: Database, { generation, ref, seq, body }: Link): void {
  db.run("REPLACE INTO kept_manifests VALUES (?, ?, ?, ?)", generation, ref, seq, body);
}

export function copyKeptLinks(target: Database, source: Database): void {
  for (const link of source.all<Link>("SELECT * FROM kept_manifests")) keepLink(target, link);
}

function* digestsAfter(db: Database, seq: number): Generator<{ seq: number; digest: string }, undefined> {
  const select = `SELECT seq, lower(hex(digest)) AS digest FROM entries WHERE seq > ? ORDER BY seq LIMIT ${PAGE}`;
  for (let last: number | undefined = seq; last !== undefined; ) {
    const page: { seq: number; digest: string }[] = db.all(select, last);
    yield* page;
    last = page[PAGE - 1]?.seq;
  }
}

/** The chain from its start, or from after a head, to its end. */
export function* linksAfter(db: Database, start?: Head): Generator<Link> {
  const nextKept = (after?: Head): Link | undefined =>
    db.get("SELECT * FROM kept_manifests WHERE generation > ? ORDER BY generation LIMIT 1", after?.generation ?? -1);
  let kept = nextKept(start);
  let rows = digestsAfter(db, start?.seq ?? 0);
  for (let head = start; ; ) {
    let link: Link;
    if (kept?.generation === (head?.generation ?? -1) + 1) {
      link = kept;
      kept = nextKept(link);
      if (link.seq !== head?.seq) rows = digestsAfter(db, link.seq);
    } else if (head) {
      const row = rows.next().value;
      if (!row) return;
      link = derivedLink(head, `object:${row.digest}`, row.seq);
    } else link = derivedLink(undefined, null, 0);
    yield link;
    head = link;
  }
}

export function headOf({ db }: { db: Database }): Head {
  let head = db.get<Head>("SELECT * FROM manifest_checkpoints ORDER BY generation DESC LIMIT 1");
  for (head of linksAfter(db, head));
  const { generation, ref, seq } = head as Head;
  return { generation, ref, seq };
}

export function checkpoint(db: Database): void {
  const { generation, ref, seq } = headOf({ db });
  db.run("INSERT OR IGNORE INTO manifest_checkpoints VALUES (?, ?, ?)", generation, ref, seq);
}
