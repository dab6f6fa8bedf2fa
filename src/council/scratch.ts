import { openHost } from "../core/host.ts";
import type { Context } from "../core/operation.ts";

/** Runs work on an empty world and ledger in memory, which are thrown away afterwards. */
export async function inScratchWorld<Result>(
  context: Context,
  work: (scratch: Context) => Result | Promise<Result>,
): Promise<Result> {
  const host = openHost({ ...context, inMemory: true }, []);
  try {
    return await work({ ...context, inMemory: true, use: host.use });
  } finally {
    await host.close();
  }
}
