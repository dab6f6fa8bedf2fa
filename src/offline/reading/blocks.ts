import type { Excerpt } from "../../models/task.ts";

/** A paragraph, a list item, a table row or a line of code, as it stands in the text. */
export interface Block {
  text: string;
  /** Counted from the start of its excerpt, from 0. */
  line: number;
  /** Whether it may hold several sentences. */
  prose: boolean;
  /** The headings above it, outermost first. */
  headings: string[];
  /** What introduces it: its table's header, or the line before its list. */
  lead: string;
  item: boolean;
  /** Whether its headings are the lines of code that enclose it. */
  source: boolean;
}

const SOURCE_FILE =
  /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|c|h|cpp|hpp|cs|php|sh|sql|css|jsonl?|ya?ml|toml|ini|cfg|conf|xml|log|diff|patch)$|(?:Docker|Make)file$/i;
const SHEET_FILE = /\.[ct]sv$/i;
const HEADING = /^(#{1,6})\s+(.*)/;
const UNDERLINE = /^(?:={3,}|-{3,})$/;
const RULE = /^[\s|:=_*+-]*$/;
const ITEM = /^(?:[-*+•]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?/;
const COMMENT = /^(?:\/[/*]|\*|#(?!include|define|!)|--)/;
/** A field, a speaker, or a log line. */
const RECORD =
  /^(?:\*{0,2}\p{Lu}[\p{L}\d -]{0,24}\*{0,2}:\*{0,2}\s|[\w.-]{1,40}\s?[:=]\s|\[?\d{4}-\d\d-\d\d|\[?\d\d:\d\d\b\]?\s+\p{Lu})/u;
const CLOSED = /[.!?:;。]["')”*]*$/;
/** A heading or a lead-in is read again for all that stands under it. */
export const MAX_LABEL = 300;
const TOP: string[] = [];
const MAX_COMMENT_LINES = 8;
/** Text is seldom wrapped narrower than this, so a shorter line was ended on purpose. */
const MIN_WRAP = 50;

/** Whether a line only goes on from the one before it. */
function continues(before: string, line: string): boolean {
  if (ITEM.test(line) && (CLOSED.test(before) || !/^\d{3}/.test(line))) return false;
  if (RECORD.test(line) && (RECORD.test(before) || CLOSED.test(before) || before.length < MIN_WRAP)) return false;
  return (
    /^\p{Ll}/u.test(line) ||
    before.length + line.search(/\s|$/) >= MIN_WRAP ||
    /[,.]$|\b(?:the|of|a|and|by|to)$/.test(before)
  );
}

const looksLikeTitle = (line: string): boolean =>
  line.length < MIN_WRAP &&
  /^\**\p{Lu}/u.test(line) &&
  !CLOSED.test(line) &&
  !/[:=,]|\d|\b(?:is|are|was|were)\b/.test(line) &&
  line.split(" ").length <= 4;

/** Cuts a text where its layout does: Markdown, wrapped or plain text, tables, and source code. */
export function blocksOf({ name, text }: Pick<Excerpt, "name" | "text">): Block[] {
  const written = text.split("\n");
  const lines = written.map((line) => line.trim());
  const isSource = SOURCE_FILE.test(name);
  const isMarkdown = /\.(?:md|markdown)$/i.test(name);
  const isSheet = SHEET_FILE.test(name);
  const blocks: Block[] = [];
  const scopes: { depth: number; inside: string[] }[] = [];
  let headings = TOP;
  let lead = "";
  let fenced = false;
  let indented = false;
  let open: Block | undefined;

  const add = (line: number, text: string, prose: boolean, item = false): Block => {
    const block = { text, line, prose, headings, lead, item, source: isSource };
    blocks.push(block);
    return block;
  };
  const head = (level: number, title: string): void => {
    headings = [...Array.from({ length: level - 1 }, (_, at) => headings[at] ?? ""), title.slice(0, MAX_LABEL)];
    lead = "";
    open = undefined;
  };

  /** In source code, the line that opened a block is its heading. */
  function enterScope(at: number, line: string): void {
    const depth = written[at]?.search(/\S/) ?? 0;
    while ((scopes.at(-1)?.depth ?? -1) >= depth) scopes.pop();
    headings = scopes.at(-1)?.inside ?? TOP;
    scopes.push({ depth, inside: ["", ...headings.slice(-1), line.slice(0, MAX_LABEL)] });
  }

  function readCode(at: number, line: string): void {
    if (isSource) enterScope(at, line);
    // A comment belongs with the line that it is about.
    if (open && at - open.line <= MAX_COMMENT_LINES) open.text += `\n${line}`;
    else open = add(at, line, false);
    if (!COMMENT.test(line)) open = undefined;
  }

  function readText(at: number, line: string): void {
    const [before = "", after = ""] = [lines[at - 1], lines[at + 1]];
    const [, hashes, title = ""] = HEADING.exec(line) ?? [];
    if (hashes) head(hashes.length, title);
    else if (!open && UNDERLINE.test(after)) head(after.startsWith("=") ? 1 : 2, line);
    else if (line.startsWith("|") || isSheet) {
      open = undefined;
      if (isSheet ? !lead : after.includes("-") && RULE.test(after)) lead = line.slice(0, MAX_LABEL);
      else add(at, line, false);
    } else if (open && continues(before, line)) open.text += `\n${line}`;
    else if (!before && !after && looksLikeTitle(line) && lines[at + 2]?.includes(" ")) head(at === 0 ? 1 : 2, line);
    else {
      const item = ITEM.test(line);
      const previous = blocks.at(-1);
      if (!item) lead = "";
      else if (previous?.headings === headings && !previous.item && /:\**$/.test(previous.text))
        lead = previous.text.slice(-MAX_LABEL);
      open = add(at, line, true, item);
    }
  }

  for (const [at, line] of lines.entries()) {
    const isFence = !isSource && /^(?:```|~~~)/.test(line);
    if (isFence) {
      fenced = !fenced;
      const previous = blocks.at(-1);
      lead =
        fenced && previous?.headings === headings && previous.text.endsWith(":") ? previous.text.slice(-MAX_LABEL) : "";
    }
    // Markdown sets code off by four spaces; plain text may only be indenting a paragraph.
    if (line)
      indented = isMarkdown && /^(?: {4}|\t)/.test(written[at] ?? "") && (indented || (!open && !blocks.at(-1)?.item));
    if (isFence || (RULE.test(line) && !(open && line.startsWith("*") && (isSource || fenced)))) open = undefined;
    else if (isSource || fenced || indented) readCode(at, line);
    else readText(at, line);
  }
  return blocks;
}

export const withoutMarker = (item: string): string => item.replace(ITEM, "");
