import { ABSTAIN } from "../models/task.ts";

export const NO_DISPOSITION = "NO_SINGLE_DISPOSITION";
export const TWO_THIRDS = { numerator: 2, denominator: 3 };

export type ConsensusLabel = "UNANIMOUS" | "STRONG_CONSENSUS" | "CONSENSUS" | "MAJORITY_NO_CONSENSUS" | "NO_CONSENSUS";

export interface Tally {
  /** Only the choices that were cast. */
  counts: Record<string, number>;
  /** The choices with the most votes: one, or several on a tie. */
  leaders: string[];
  /** The votes for each leader. */
  most: number;
}

/** In whole numbers, so that 2 of 3 is exactly two thirds. */
export const reachesTwoThirds = (votes: number, seats: number): boolean => 3 * votes >= 2 * seats;

export function tally(choices: readonly string[]): Tally {
  const counts = new Map<string, number>();
  for (const choice of choices) counts.set(choice, (counts.get(choice) ?? 0) + 1);
  const most = Math.max(0, ...counts.values());
  return {
    counts: Object.fromEntries(counts),
    leaders: [...counts.keys()].filter((choice) => counts.get(choice) === most),
    most,
  };
}

/** `seats` is the whole roster: an absent seat stays in the denominator. */
export function consensusLabel(votes: number, seats: number): ConsensusLabel {
  if (votes === seats) return "UNANIMOUS";
  if (5 * votes >= 4 * seats) return "STRONG_CONSENSUS";
  if (reachesTwoThirds(votes, seats)) return "CONSENSUS";
  return 2 * votes > seats ? "MAJORITY_NO_CONSENSUS" : "NO_CONSENSUS";
}

export const isAnswer = (choice: string | undefined): choice is string => choice !== undefined && choice !== ABSTAIN;
