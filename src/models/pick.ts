import { ref } from "../core/ref.ts";

/** How a seat with no model takes a `pick`: evenly, and the same way for the same seed. */
export const pickBySeed = (choices: string[], seed: unknown): string =>
  choices[Number.parseInt(ref("pick", seed).slice(-8), 16) % choices.length] ?? "";
