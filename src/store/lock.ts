import { setTimeout as sleep } from "node:timers/promises";
import { Database, isBusy } from "./database.ts";

export type Release = () => void;

const POLL_MS = 20;

/** Takes a lock across processes, unless it is held. It is an open SQLite transaction, so it dies with its holder. */
export function tryLock(path: string): Release | undefined {
  const db = new Database(path, { schema: "" });
  try {
    db.withoutWaiting(() => db.exec("BEGIN IMMEDIATE"));
    return () => db.close();
  } catch (error) {
    db.close();
    if (isBusy(error)) return undefined;
    throw error;
  }
}

/** Runs `work` under the lock, waiting for it without blocking the process. */
export async function withLock<Result>(
  path: string,
  signal: AbortSignal,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  let release = tryLock(path);
  while (!release) {
    await sleep(POLL_MS, undefined, { signal });
    release = tryLock(path);
  }
  try {
    return await work();
  } finally {
    release();
  }
}
