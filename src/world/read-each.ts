import { NexusError } from "../core/errors.ts";
import type { Context } from "../core/operation.ts";
import { DAMAGED } from "./continuity/copy.ts";

/** Reads the items of a list. One that is damaged becomes a warning, so that it does not hide the rest. */
export function readEach<Item, Result>({ warn }: Context, items: Item[], read: (item: Item) => Result): Result[] {
  return items.flatMap((item) => {
    try {
      return [read(item)];
    } catch (error) {
      if (!(error instanceof NexusError && error.code === DAMAGED)) throw error;
      warn(error.message);
      return [];
    }
  });
}
