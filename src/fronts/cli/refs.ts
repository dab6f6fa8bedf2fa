import { existsSync } from "node:fs";

/** Whether an argument names a stored Council, and not a file. */
export const isStoredRef = (text: string): boolean =>
  /^(?:last|(?:object:)?[0-9a-f]+)$/i.test(text) && !existsSync(text);

/** In `ask --continue "Why?"` the option takes the question for its value. A word such as "face" is no ref. */
export function continuation(value: string | true | undefined, words: string[]): { ref?: string; words: string[] } {
  if (typeof value !== "string") return { ref: value && "last", words };
  const isRef = /^(?:last|object:\w+|[0-9a-f]{8,}|(?=.*\d)[0-9a-f]{4,})$/i.test(value) && words.length > 0;
  return isRef ? { ref: value, words } : { ref: "last", words: [value, ...words] };
}
