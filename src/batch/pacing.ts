import { setMaxListeners } from "node:events";
import { setImmediate as breathe } from "node:timers/promises";

export type Limit = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Lets at most `size` pieces of work run at once, in the order that they came. */
export function limitTo(size: number): Limit {
  const waiting: (() => void)[] = [];
  let running = 0;
  return async (work) => {
    if (running < size) running += 1;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else running -= 1;
    }
  };
}

/** A signal remembers every signal that was ever derived from it, so work in a long run derives from one of its own. */
export function withOwnSignal<Result>(
  parent: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  parent.throwIfAborted();
  const own = new AbortController();
  const abort = (): void => own.abort(parent.reason);
  setMaxListeners(0, parent, own.signal);
  parent.addEventListener("abort", abort);
  return work(own.signal).finally(() => parent.removeEventListener("abort", abort));
}

/** How many finished items may wait behind a slow one, for each that is in progress. */
const READ_AHEAD = 16;
const BREATHE_EVERY = 32;

/** Works on `width` items at a time, and hands over each result in the items' order as soon as its turn comes. */
export async function inOrder<Item, Result>(
  items: AsyncIterable<Item>,
  width: number,
  work: (item: Item) => Promise<Result>,
  take: (result: Result) => void,
): Promise<void> {
  const limit = limitTo(width);
  const turns: Promise<void>[] = [];
  let failure: { error: unknown } | undefined;
  const fail = (error: unknown): void => {
    failure ??= { error };
  };
  let count = 0;
  try {
    for await (const item of items) {
      if (failure) break;
      const done = limit(async () => (failure ? undefined : { result: await work(item) })).catch(fail);
      turns.push(
        Promise.all([done, turns.at(-1)])
          .then(([outcome]) => (outcome && !failure ? take(outcome.result) : undefined))
          .catch(fail),
      );
      if (turns.length >= width * READ_AHEAD) await turns.shift();
      // Work that never waits would starve Ctrl-C, the progress bar and the ledger.
      if (++count % BREATHE_EVERY === 0) await breathe();
    }
  } catch (error) {
    fail(error);
  }
  // Calls under way are left to finish, so that what they cost is kept.
  await turns.at(-1);
  if (failure) throw failure.error;
}
