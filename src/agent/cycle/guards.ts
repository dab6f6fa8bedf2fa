import { type Step, succeeded } from "./steps.ts";

const PERSISTENCE_CYCLES = 10;
export const STALL = { blockAt: 12, escalateAt: 24 };

export type Refusal = { law: "persistence" | "read-cap" | "no-progress"; reason: string };

/** The action that a stalled agent keeps coming back to. */
export function dominantAction(steps: Step[], stalled: number): string | undefined {
  const count = (action: string): number => steps.filter((step) => step.action === action).length;
  return stalled < STALL.blockAt ? undefined : steps.map(({ action }) => action).sort((a, b) => count(b) - count(a))[0];
}

interface Past {
  steps: Step[];
  /** The cycles of the steps whose output the model can still see. */
  inView: Set<number>;
  stalled: number;
}

/** Stops an agent that is going round in circles. A repeat is fine once something else has changed. */
export function guard(
  { cycle, action, key, stamp }: Pick<Step, "cycle" | "action" | "key" | "stamp">,
  { steps, inView, stalled }: Past,
): Refusal | undefined {
  if (action === "noop") return undefined;
  if (action === dominantAction(steps, stalled)) {
    return {
      law: "no-progress",
      reason: `${stalled} cycles have brought nothing new. Use another action than ${action}.`,
    };
  }
  const isSame = (step: Step): boolean => step.key === key && !/^(?:refused|interrupted)/.test(step.result);
  if (stamp) {
    const seen = steps.find((step) => isSame(step) && step.stamp === stamp && inView.has(step.cycle));
    return (
      seen && { law: "read-cap", reason: `The file has not changed since cycle ${seen.cycle}, whose result is above.` }
    );
  }
  const sinceChange = steps.slice(steps.findLastIndex((step) => step.effect && step.key !== key) + 1);
  const repeats = sinceChange.filter((step) => isSame(step) && cycle - step.cycle <= PERSISTENCE_CYCLES);
  if (!repeats.some(succeeded) && repeats.length < 2) return undefined;
  const reason = `You did exactly this in cycle ${repeats.at(-1)?.cycle}, and have changed nothing since.`;
  return { law: "persistence", reason };
}
