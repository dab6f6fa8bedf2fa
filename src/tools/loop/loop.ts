import type { Toolbox } from "../toolbox.ts";
import { reflect } from "./gate.ts";
import { Predictor } from "./predictor.ts";
import type { Call, Step } from "./step.ts";

/** What decides each step: a model, a recipe, or the offline engine's reading of a request. */
export interface Driver {
  /** Whether it thinks for long enough that guessing its next call saves time. */
  slow?: boolean;
  /** The next call, or the answer. */
  next(steps: Step[], warning?: string): Call | string | Promise<Call | string>;
  /** The answer from what is in hand, when no more calls are allowed. */
  conclude(steps: Step[], reason: string): string | Promise<string>;
}

/** The one tool loop. */
export async function runLoop(toolbox: Toolbox, driver: Driver, signal: AbortSignal) {
  const steps: Step[] = [];
  const predictor = new Predictor(toolbox);
  for (;;) {
    const { warning, stop } = reflect(steps);
    if (stop) return { answer: await driver.conclude(steps, stop), steps, stop };
    const last = steps.at(-1);
    const [next] = await Promise.all([
      driver.next(steps, warning),
      driver.slow && last && predictor.prepare(last, signal),
    ]);
    if (typeof next === "string") return { answer: next, steps, stop };
    steps.push({ ...next, ...(predictor.take(next) ?? (await toolbox.call(next.tool, next.args, signal))) });
  }
}
