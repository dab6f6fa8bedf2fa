import { oneLine } from "../../core/text.ts";
import { calculate } from "./arithmetic.ts";
import type { Computed } from "./computed.ts";
import { reckon } from "./dates.ts";
import { convert } from "./units.ts";

const MAX_CHARS = 500;
const ASKING =
  /^(?:please |can you |could you )*(?:what(?:'s|s| is| was| are| does)|how much is|calculate|compute|evaluate|convert|work out|tell me)?:? ?/i;

/** The answer to a question that is all arithmetic, a conversion or a date. Any word left over means no answer. */
export async function compute(question: string, now?: Date): Promise<Computed | undefined> {
  if (question.length > MAX_CHARS) return undefined;
  const text = oneLine(question)
    .replaceAll("’", "'")
    .replace(ASKING, "")
    .replace(/(?:,? please| equal)?[\s?=.]*$/i, "");
  // Dates go first, so that 2027-01-01 is no subtraction.
  return (await reckon(text, now)) ?? (await calculate(text)) ?? (await convert(text));
}
