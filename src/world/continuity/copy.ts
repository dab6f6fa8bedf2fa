// One copy of a world: the primary or a replica. They are alike, so a replica's folder can be opened as a world.
import { existsSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { isWhole, lastSeq, type Row, rowOf, rowsAfter } from "../../store/rows.ts";
import { Store, type StoreOptions } from "../../store/store.ts";
import { CHECKPOINT_EVERY, checkpoint, copyKeptLinks, MANIFEST_TABLES } from "./manifests.ts";

export const DAMAGED = "world_object_damaged";

const BATCH = 2000;

/** `findings` holds the objects that the last scrub, or an adoption, left damaged. */
const SCHEMA = `${MANIFEST_TABLES};
  CREATE TABLE findings (ref TEXT PRIMARY KEY, below_quorum INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE known_replicas (root TEXT PRIMARY KEY) WITHOUT ROWID`;

export const fileIn = (root: string): string => join(root, "world.sqlite");

export const copyOptions = (beforeWrite?: () => void): StoreOptions => ({
  prefix: "object",
  damageCode: DAMAGED,
  schema: SCHEMA,
  beforeWrite,
  afterInsert(db, seq) {
    if (seq % CHECKPOINT_EVERY === 0) checkpoint(db);
  },
});

export const openCopy = (root: string | undefined, beforeWrite?: () => void): Store =>
  new Store(root && fileIn(root), copyOptions(beforeWrite));

/** It changes when the file is deleted or replaced, which an open connection does not notice. */
export const inodeOf = (root: string): number | undefined => statSync(fileIn(root), { throwIfNoEntry: false })?.ino;

/** Renames a copy's files out of the way. They are never deleted. */
export function setAside(root: string): void {
  const aside = join(root, `set-aside-${Date.now()}.sqlite`);
  for (const suffix of ["-shm", "-wal", ""]) {
    if (existsSync(fileIn(root) + suffix)) renameSync(fileIn(root) + suffix, aside + suffix);
  }
}

/** Whatever goes wrong with one copy, the others can still answer. */
export function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export const isWholeObject = (row: Row | undefined): row is Row => row !== undefined && isWhole("object", row);

/** A whole copy of a row, of which either the text or the digest may be damaged. */
export function wholeRowAmong(stores: Store[], row: Row): Row | undefined {
  if (isWhole("object", row)) return row;
  const copies = stores.map(({ db }) => attempt(() => rowOf(db, row.seq))).filter(isWholeObject);
  return copies.find(({ digest, body }) => digest === row.digest || body === row.body);
}

/** Gives a copy the rows that it lacks at its end. A row that is damaged in the first source comes from the others. */
export function copyForward(target: Store, source: Store, others: Store[]): void {
  for (let full = true; full; ) {
    full = target.db.transaction(() => {
      const from = lastSeq(target.db);
      if (from === 0) copyKeptLinks(target.db, source.db);
      for (const row of rowsAfter(source.db, from)) {
        target.insert(wholeRowAmong(others, row) ?? row);
        if (row.seq - from >= BATCH) return lastSeq(target.db) > from;
      }
      return false;
    });
  }
}
