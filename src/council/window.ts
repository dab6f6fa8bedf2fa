import { invalid } from "../core/errors.ts";
import type { Context } from "../core/operation.ts";
import type { Document } from "../evidence/document.ts";
import { fitEvidence } from "../evidence/fit.ts";
import type { Seat } from "../models/seat.ts";
import { BYTES_PER_TOKEN, estimateTokens } from "../models/usage.ts";

const UNKNOWN_WINDOW = 32_768;
const INSTRUCTION_TOKENS = 1000;
const REPLY_TOKENS = 400;

/** The bytes of evidence that the smallest seat can take, beside `prompt` and `turns` turns of talk. */
export async function evidenceRoom({ signal }: Context, seats: Seat[], prompt: string, turns: number): Promise<number> {
  const windows = await Promise.all(seats.map((seat) => seat.window(signal)));
  const smallest = Math.min(...windows.map((window) => window ?? UNKNOWN_WINDOW));
  const talk = Math.min(smallest / 2, INSTRUCTION_TOKENS + turns * seats.length * REPLY_TOKENS);
  return (smallest - talk - estimateTokens(prompt)) * BYTES_PER_TOKEN;
}

/** The evidence that every seat is shown. If that is not all of it, the user is told the share. */
export async function shareEvidence(
  context: Context,
  seats: Seat[],
  documents: Document[],
  question: string,
  turns: number,
) {
  const room = documents.length === 0 ? 0 : await evidenceRoom(context, seats, question, turns);
  const fitted = fitEvidence(documents, question, Math.max(0, room));
  const { shown_chars, total_chars } = fitted.coverage;
  if (shown_chars === total_chars) return fitted;
  if (shown_chars === 0)
    throw invalid(
      "No evidence fits beside the question in the smallest seat's window. Shorten it, or seat larger models.",
    );
  const percent = (100 * shown_chars) / total_chars;
  const share = percent < 1 ? "under 1" : Math.floor(percent);
  context.warn(
    `The evidence is too long for the smallest seat. All seats saw the same best passages: ${share}% of it.`,
  );
  return fitted;
}
