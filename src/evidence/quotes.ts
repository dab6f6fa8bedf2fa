// Receipts are checked by running this again, so a released result must never change.
import { countLineBreaks } from "../core/text.ts";
import type { Document } from "./document.ts";

/** Where a quote stands in the evidence. The fields are null when it is not there. */
export type QuoteCheck = {
  quote: string;
  verified: boolean;
  ref: string | null;
  name: string | null;
  line: number | null;
  /** Only in a paged document, such as a PDF. */
  page?: number;
};

type Place = Pick<QuoteCheck, "line" | "page">;

const MAX_QUOTE_CHARS = 4000;
/** Bounds the work on a text that repeats itself. */
const MAX_NEAR_MISSES = 1000;
const ODD_SPACE = /\s{2,}|[^\S ]/g;
/** Inside a word or a number, where a quote may not start or end: "7 minutes" is not in "47 minutes". */
const MID_WORD = /(?<=[\dA-Za-zÀ-ÖØ-öø-ԯ])[\dA-Za-zÀ-ÖØ-öø-ԯ]|(?<=\d)[.,]\d|(?<=\d[.,])\d/y;
/** Composed one by one, since normalising a long run of accents takes quadratic time. */
const ACCENTED = /\S[\u0300-\u036f]{1,4}/g;
const WRAPPING = /^(?:"|\.{3}|…) ?| ?(?:"|\.{3}|…)$/g;

/** Each document as it is searched. `text` has the same lines as the stored one. Seats often give the same quote. */
const searchable = new WeakMap<Document, { text: string; squeezed: string; places: Map<string, Place | undefined> }>();

const plain = (text: string): string =>
  text
    .replace(ACCENTED, (letter) => letter.normalize("NFC"))
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');

function splitsWord(text: string, at: number): boolean {
  MID_WORD.lastIndex = at;
  return MID_WORD.test(text);
}

function indexOfWords(text: string, wanted: string): number {
  let at = text.indexOf(wanted);
  for (let misses = 0; at !== -1 && misses < MAX_NEAR_MISSES; misses += 1) {
    if (!splitsWord(text, at) && !splitsWord(text, at + wanted.length)) return at;
    at = text.indexOf(wanted, at + 1);
  }
  return -1;
}

/** The text before a place in its squeezed form. */
function textBefore(text: string, squeezedAt: number): string {
  let at = squeezedAt;
  for (const run of text.matchAll(/\s{2,}/g)) {
    if (run.index >= at) break;
    at += run[0].length - 1;
  }
  return text.slice(0, at);
}

function placeIn(text: string, squeezedAt: number): Place {
  const before = textBefore(text, squeezedAt);
  return { line: 1 + countLineBreaks(before), ...(text.endsWith("\f") && { page: before.split("\f").length }) };
}

function locate(document: Document, wanted: string): Place | undefined {
  let forms = searchable.get(document);
  if (!forms) {
    const text = plain(document.text);
    forms = { text, squeezed: text.replace(ODD_SPACE, " "), places: new Map() };
    searchable.set(document, forms);
  }
  if (!forms.places.has(wanted)) {
    const at = indexOfWords(forms.squeezed, wanted);
    forms.places.set(wanted, at === -1 ? undefined : placeIn(forms.text, at));
  }
  return forms.places.get(wanted);
}

/** Finds a quote word for word, apart from white space, the shape of quotation marks, and marks around the whole. */
export function checkQuote(documents: Document[], quote: string): QuoteCheck {
  const asGiven = quote.length > MAX_QUOTE_CHARS ? "" : plain(quote).replace(ODD_SPACE, " ").trim();
  for (const wanted of new Set([asGiven, asGiven.replace(WRAPPING, "")])) {
    for (const document of wanted ? documents : []) {
      const place = locate(document, wanted);
      if (place) return { quote, verified: true, ref: document.ref, name: document.name, ...place };
    }
  }
  return { quote, verified: false, ref: null, name: null, line: null };
}

/** Such as `notes.md:12` or `report.pdf p. 3`. */
export const placeOf = ({ name, line, page }: QuoteCheck): string => (page ? `${name} p. ${page}` : `${name}:${line}`);
