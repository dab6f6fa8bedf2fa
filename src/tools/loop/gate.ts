import { ref } from "../../core/ref.ts";
import type { Step } from "./step.ts";

const MAX_CALLS = 6;
const REMEMBERED_CALLS = 4;
const WARN_AT = 2;
const STOP_AT = 3;

/** The reflection gate: whether the steps so far are going nowhere. Failed calls count like any other. */
export function reflect(steps: Step[]): { warning?: string; stop?: string } {
  const signatures = steps.slice(-REMEMBERED_CALLS).map(({ tool, args }) => ref("call", { tool, args }));
  const repeats = signatures.filter((signature) => signature === signatures.at(-1)).length;
  const empty = steps.length - 1 - steps.findLastIndex(({ text }) => text.trim() !== "");
  if (repeats >= STOP_AT) return { stop: `The same call was made ${STOP_AT} times.` };
  if (empty >= STOP_AT) return { stop: `${STOP_AT} calls in a row found nothing.` };
  if (steps.length >= MAX_CALLS) return { stop: `${MAX_CALLS} calls is the most for one request.` };
  if (repeats >= WARN_AT) return { warning: "You have made this call before. Do something else, or answer." };
  if (empty >= WARN_AT) return { warning: "Two calls in a row found nothing. Try another way, or answer." };
  return {};
}
