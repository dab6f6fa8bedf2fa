import { lastSeq, rowOf } from "../../store/rows.ts";
import type { Store } from "../../store/store.ts";
import { attempt } from "./copy.ts";

export interface Copy {
  id: string;
  /** Nothing while the copy is missing or does not open. */
  open(): Store | undefined;
  /** Sets aside what is there, and starts the copy empty. */
  startAnew(): Store;
}

/** A copy that answers, and its last row. */
export type Tip = { id: string; store: Store; seq: number; digest?: string };

/** Longest first. The primary is written first, so it is read last: no replica can then seem to be ahead of it. */
export function tipsOf(copies: Copy[]): Tip[] {
  const tips = copies.toReversed().map((copy) =>
    attempt((): Tip | undefined => {
      const store = copy.open();
      const seq = store ? lastSeq(store.db) : 0;
      return store && { id: copy.id, store, seq, digest: rowOf(store.db, seq)?.digest };
    }),
  );
  return tips
    .filter((tip) => tip !== undefined)
    .reverse()
    .sort((a, b) => b.seq - a.seq);
}

/** Whether a copy's history passes through this tip. */
export const holds = (copy: Tip, tip: Tip): boolean =>
  (copy.seq === tip.seq ? copy.digest : attempt(() => rowOf(copy.store.db, tip.seq)?.digest)) === tip.digest;

/** The longest history that a quorum holds. An empty copy has lost its history, so it outvotes none. */
export const recognizedAmong = (tips: Tip[], quorum: number): Tip | undefined =>
  tips.find((tip) => (tip.seq > 0 || tip === tips[0]) && tips.filter((copy) => holds(copy, tip)).length >= quorum);
