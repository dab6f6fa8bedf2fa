import { oneLine } from "../../core/text.ts";

const LITERAL = /^['"[({]/;
const STRING_OR_SPACE = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|\s+/g;

/** Two open answers count as one when their keys are equal. Inside a literal, such as `['a', 'B']`, case and spaces matter. */
export function answerKey(answer: string): string {
  const text = answer
    .normalize("NFC")
    .trim()
    .replace(/^(`|\*\*)(.+)\1$/, "$2");
  if (LITERAL.test(text)) {
    return text.replace(STRING_OR_SPACE, (_, double?: string, single?: string) => {
      const inner = double ?? single;
      return inner === undefined ? "" : `'${inner}'`;
    });
  }
  return oneLine(text.toLowerCase())
    .replace(/(?<=[\p{L}\p{N})])[.!]$/u, "")
    .replace(/^(?:the|an?) (?=\p{L}{2})/u, "");
}
