type Value = string | number | boolean;

export interface Block {
  keyword: string;
  name?: string;
  /** The `key: value` entries of a TARGET or TOKENS block. */
  entries: Record<string, Value>;
  /** The free lines of any other block. */
  lines: string[];
}

export type Diagnostic = { line: number; message: string };

const WITH_ENTRIES = ["TARGET", "TOKENS"];
const FIRST_BLOCK = /^[ \t]{0,40}[A-Z]{3,20}(?: [\w-]{1,64})? ?\{/m;
const GAP = /(?:\s+|\/\/.*|```.*)/y;
const OPENING = /([A-Z]{3,20})(?:[ \t]+([\w-]+))?\s*\{/y;
const SEPARATOR = /[|,]/y;
const KEY = /"?([\w.-]+)"?[ \t]*:[ \t]*/y;
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/sy;
const BARE = /(?:[^\n|{}/"]|(?<!\s)\/|\/(?!\/))+/y;
const CLOSING = /\}/y;

const bareValue = (word: string): Value =>
  /^(?:-?(?:0|[1-9]\d{0,14})(?:\.\d+)?|true|false)$/.test(word) ? JSON.parse(word) : word;

/** Models put raw line breaks and tabs in strings. */
const stringValue = (written: string): string => JSON.parse(written.replaceAll("\n", "\\n").replaceAll("\t", "\\t"));

/** Reads R++, after any prose or code fence that leads it. It never throws. */
export function parseRpp(source: string): { blocks: Block[]; diagnostics: Diagnostic[]; valid: boolean } {
  const text = source.replaceAll("\r\n", "\n");
  const blocks: Block[] = [];
  let at = text.search(FIRST_BLOCK);

  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match;
  }

  function readEntries({ keyword }: Block): Record<string, Value> {
    const entries = new Map<string, Value>();
    for (;;) {
      while (take(GAP) ?? take(SEPARATOR));
      if (take(CLOSING)) return Object.fromEntries(entries);
      const key = take(KEY)?.[1];
      if (!key) throw new SyntaxError(`${keyword} needs "key: value" or a closing brace here.`);
      const quoted = take(STRING)?.[0];
      const bare = quoted ? undefined : take(BARE)?.[0].trim();
      if (!quoted && !bare) throw new SyntaxError(`"${key}" has no value, or its string never closes.`);
      entries.set(key, quoted ? stringValue(quoted) : bareValue(bare as string));
    }
  }

  function readLines({ keyword }: Block): string[] {
    const from = at;
    for (let depth = 1; depth > 0; at += 1) {
      if (at >= text.length) throw new SyntaxError(`${keyword} never closes.`);
      depth += Number(text[at] === "{") - Number(text[at] === "}");
    }
    const lines = text.slice(from, at - 1).split("\n");
    return lines.map((line) => line.replace(/(?<!\S)\/\/.*/, "").trim()).filter(Boolean);
  }

  try {
    if (at === -1) throw new SyntaxError("There is no block.");
    for (;;) {
      while (take(GAP));
      const [, keyword, name] = take(OPENING) ?? [];
      if (!keyword) return { blocks, diagnostics: [], valid: blocks.length > 0 };
      const block: Block = { keyword, name, entries: {}, lines: [] };
      if (WITH_ENTRIES.includes(keyword)) block.entries = readEntries(block);
      else block.lines = readLines(block);
      blocks.push(block);
    }
  } catch (error) {
    const line = text.slice(0, Math.max(0, at)).split("\n").length;
    return { blocks, diagnostics: [{ line, message: (error as Error).message }], valid: false };
  }
}
