import { setTimeout as sleep } from "node:timers/promises";
import { Database, isBusy } from "./database.ts";

export type Release = () => void;

const POLL_MS = 20;

function take(db: Database): boolean {
  try {
    db.withoutWaiting(() => db.exec("BEGIN IMMEDIATE"));
    return true;
  } catch (error) {
    if (isBusy(error)) return false;
    throw error;
  }
}

/** Takes a lock across processes, unless it is held. It is an open SQLite transaction, so it dies with its holder. */
export function tryLock(path: string): Release | undefined {
  const db = new Database(path, { schema: "" });
  try {
    return take(db) ? () => db.close() : undefined;
  } finally {
    if (!db.inTransaction) db.close();
  }
}

/** For asking again and again whether a lock is held, on one connection. */
export function lockProbe(path: string): { isHeld(): boolean; close(): void } {
  const db = new Database(path, { schema: "" });
  return {
    isHeld() {
      if (!take(db)) return true;
      db.exec("ROLLBACK");
      return false;
    },
    close: () => db.close(),
  };
}

/** Runs `work` under the lock, waiting for it without blocking the process. */
export async function withLock<Result>(
  path: string,
  signal: AbortSignal,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const db = new Database(path, { schema: "" });
  try {
    while (!take(db)) await sleep(POLL_MS, undefined, { signal });
    return await work();
  } finally {
    db.close();
  }
}
