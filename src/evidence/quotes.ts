import { countLineBreaks, escapeRegExp } from "../core/text.ts";
import type { Document } from "./document.ts";

/** Where a quote stands in the evidence. The fields are null when it is not there. */
export type QuoteCheck = {
  quote: string;
  verified: boolean;
  ref: string | null;
  name: string | null;
  line: number | null;
};

const MAX_QUOTE_CHARS = 4000;

/** Finds a quote word for word, white space aside. */
export function checkQuote(documents: Document[], quote: string): QuoteCheck {
  const parts = quote.length > MAX_QUOTE_CHARS ? null : quote.match(/\S+/g);
  const pattern = parts && new RegExp(parts.map(escapeRegExp).join("\\s+"));
  for (const { ref, name, text } of documents) {
    const at = pattern ? text.search(pattern) : -1;
    if (at !== -1) return { quote, verified: true, ref, name, line: 1 + countLineBreaks(text, 0, at) };
  }
  return { quote, verified: false, ref: null, name: null, line: null };
}
