/** Field names in lower case, each with its value: a string, a list of strings, or other JSON as it was written. */
export type Fields = Map<string, string | string[] | null>;

const KEY = /(?:^|[{,\n]|\\n)[ \t]{0,40}(?:["']?([a-z_ ]{2,20})["']|(?<=[{,][ \t]*)([a-z_]{2,20}))[ \t]{0,8}:/gi;
const ESCAPE = /\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt])/g;

const unescaped = (text: string): string => text.replace(ESCAPE, (sequence) => JSON.parse(`"${sequence}"`));

/** Where the object that opens at `start` closes, or -1. */
function endOfObject(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at += 1) {
    const char = text[at];
    if (char === "\\") at += 1;
    else if (char === '"') inString = !inString;
    else if (!inString && char === "{") depth += 1;
    else if (!inString && char === "}" && --depth === 0) return at + 1;
  }
  return -1;
}

/** The well-formed JSON objects in a text, each as it was written, and the text around them. */
export function splitObjects(text: string): { objects: Record<string, unknown>[]; sources: string[]; rest: string } {
  const objects: Record<string, unknown>[] = [];
  const sources: string[] = [];
  const opening = /\{\s*"/g;
  let rest = "";
  let from = 0;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const end = endOfObject(text, match.index);
    if (end === -1) break;
    opening.lastIndex = end;
    try {
      const source = text.slice(match.index, end);
      objects.push(JSON.parse(source));
      sources.push(source);
      rest += `${text.slice(from, match.index)}\n`;
      from = end;
    } catch {
      // It stays in the rest, where `salvageFields` reads it.
    }
  }
  return { objects, sources, rest: rest + text.slice(from) };
}

/** The value at the start of `written`, which runs to the next known key or to the end of the reply. */
function salvageValue(written: string, isLast: boolean): string | string[] | null | undefined {
  const text = written.trim();
  const quote = /^["']/.exec(text)?.[0];
  if (quote) {
    // The last field may have others and prose after it; it ends at the first quote that could end it.
    const end = isLast
      ? text
          .slice(1)
          .search(new RegExp(`(?<!\\\\)${quote}\\s{0,40}(?:,?\\s{0,40}[}\`]|,\\s{0,40}["']\\w+["']\\s?:|$)`)) + 1
      : text.lastIndexOf(quote);
    return end > 0 ? unescaped(text.slice(1, end)) : undefined;
  }
  const otherKey = /^[[{]/.test(text) ? -1 : text.search(/,\s{0,40}["']\w+["']\s?:/);
  const ends = otherKey !== -1 ? otherKey : isLast ? text.lastIndexOf("}") : text.length;
  const bare = ends === -1 ? "" : text.slice(0, ends).trim();
  return bare === "null" ? null : bare || undefined;
}

/** Reads the named fields from JSON that is broken: stray quotes, raw line breaks, single quotes, a missing brace. */
export function salvageFields(text: string, names: readonly string[]): Fields {
  const nameOf = (match: RegExpExecArray): string => (match[1] ?? match[2] ?? "").toLowerCase();
  const keys = [...text.matchAll(KEY)].filter((match) => names.includes(nameOf(match)));
  const fields: Fields = new Map();
  for (const [index, key] of keys.entries()) {
    const next = keys[index + 1];
    const value = salvageValue(text.slice(key.index + key[0].length, next?.index), !next);
    if (value !== undefined) fields.set(nameOf(key), value);
  }
  return fields;
}

/** The strings in a list that was salvaged as text. */
export const listItems = (written: string): string[] =>
  written.startsWith("[")
    ? [...written.matchAll(/"((?:[^"\\]|\\.){0,4000})"|'([^']{0,4000})'/g)].map((item) =>
        unescaped(item[1] ?? item[2] ?? ""),
      )
    : [written];
