import { setImmediate } from "node:timers/promises";
import type { Context } from "../../core/operation.ts";

const SLICE_MS = 50;

/** Runs a step for each item of a long job. Now and then it reports progress and lets Ctrl-C through. */
export async function paced<Item>(
  { signal, report }: Context,
  label: string,
  total: number,
  items: Iterable<Item> | AsyncIterable<Item>,
  step: (item: Item) => void,
): Promise<void> {
  let done = 0;
  let due = 0;
  for await (const item of items) {
    if (performance.now() >= due) {
      report?.({ type: "progress", label, done, total: Math.max(done, total) });
      await setImmediate();
      signal.throwIfAborted();
      due = performance.now() + SLICE_MS;
    }
    step(item);
    done += 1;
  }
}
