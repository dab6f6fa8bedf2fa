import { createContext, runInContext } from "node:vm";
import {
  Markdown,
  type MarkdownTheme,
  setCapabilities,
  truncateToWidth,
  visibleWidth,
  wrapTextWithAnsi,
} from "@earendil-works/pi-tui";
import { harmless, oneLine, plural } from "../../../core/text.ts";
import { type Style, styleFor } from "../../cli/style.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: it finds colours
const COLOUR = /(\u001b\[[\d;]*m)/g;
/** Latin text and the marks that we draw, each one column wide. Measuring anything else is a hundred times slower. */
const NARROW = /^[ -~\u00a0-\u00ac\u00ae-\u02ff\u2010-\u2027\u2190-\u2193\u2500-\u259f\u2800-\u28ff✓✗]*$/;

export const { paint } = styleFor(process.stdout);

export const styleAt = (width: number): Style => ({ width: Math.min(width, 120), paint });

export const uncoloured = (line: string): string => line.replace(COLOUR, "");

/** A line with nothing in it that a terminal would obey, except colour. */
export const colourOnly = (line: string): string =>
  line
    .split(COLOUR)
    .map((part, index) => (index % 2 === 1 ? part : harmless(part).replace(/[\t\n]/g, " ")))
    .join("");

export function widthOf(line: string): number {
  const plain = uncoloured(line);
  return NARROW.test(plain) ? plain.length : visibleWidth(line);
}

export const fit = (line: string, width: number): string =>
  widthOf(line) <= width ? line : truncateToWidth(line, width, "…");

/** Untrusted text for a place that has one line. */
export const label = (text: string): string => oneLine(harmless(text));

/** Text, coloured or not, as lines of at most this width. */
export const fold = (text: string, width: number): string[] =>
  text
    .replaceAll("\t", "  ")
    // Breaking a word takes quadratic time, so a huge one is first cut into pieces.
    .replace(/\S{1000,}/g, (word) => uncoloured(word).replace(/.{1000}/gu, "$&\n"))
    .split("\n")
    .flatMap((line) => (widthOf(line) <= width ? line : wrapTextWithAnsi(line, Math.max(2, width))));

const as = (format: Parameters<typeof paint>[0]) => (text: string) => paint(format, text);

const THEME: MarkdownTheme = {
  heading: as("bold"),
  link: as("blueBright"),
  linkUrl: as("dim"),
  code: as("yellow"),
  codeBlock: as("yellow"),
  codeBlockBorder: as("dim"),
  quote: as("italic"),
  quoteBorder: as("dim"),
  hr: as("dim"),
  listBullet: as("cyan"),
  bold: as("bold"),
  italic: as("italic"),
  strikethrough: as("strikethrough"),
  underline: as("underline"),
};

const MARKDOWN_MS = 250;
const MAX_SHOWN_CHARS = 100_000;

let watched: { work?: () => string[] } | undefined;

/** Untrusted text, cut to what can be drawn without a wait. */
export function showable(text: string): string {
  const more = text.length - MAX_SHOWN_CHARS;
  return harmless(
    more > 0 ? `${text.slice(0, MAX_SHOWN_CHARS)}\n\n… and ${plural(more, "more character")}, not shown.` : text,
  );
}

// A link shows its address, where a terminal's hyperlink would hide it.
setCapabilities({ images: null, trueColor: false, hyperlinks: false });

/** Untrusted Markdown as lines. Some texts would take the parser minutes or overflow its stack, and stay plain. */
export function markdown(text: string, width: number): string[] {
  const source = showable(text);
  watched ??= createContext();
  watched.work = () => new Markdown(source, 0, 0, THEME).render(width).map((line) => line.trimEnd());
  try {
    return runInContext("work()", watched, { timeout: MARKDOWN_MS });
  } catch {
    return fold(source, width);
  }
}
