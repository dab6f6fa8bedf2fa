import type { Turn } from "./sessions.ts";

export const LEAST_QUALITY = 0.6;

const system = "You are a careful assistant. Say so when you do not know.";

const FORMS = {
  jsonl: ({ input, output, tool_calls, quality, timestamp }: Turn) => ({
    system,
    input,
    output,
    tool_calls,
    quality,
    timestamp,
  }),
  alpaca: ({ input, output }: Turn) => ({ instruction: input, input: "", output }),
  chatml: ({ input, output }: Turn) => ({
    messages: [
      { role: "system", content: system },
      { role: "user", content: input },
      { role: "assistant", content: output },
    ],
  }),
};

export type TrainingFormat = keyof typeof FORMS;
export const TRAINING_FORMATS = Object.keys(FORMS) as TrainingFormat[];

/** Alpaca is one JSON list; the others have a line for each pair. */
export function trainingText(turns: Turn[], format: TrainingFormat): string {
  const pairs = turns.map((turn) => FORMS[format](turn));
  return format === "alpaca"
    ? `${JSON.stringify(pairs, null, 2)}\n`
    : pairs.map((pair) => `${JSON.stringify(pair)}\n`).join("");
}
