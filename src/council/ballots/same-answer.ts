const WRAPPED = /^(`|\*\*)(.+)\1$/s;
const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const WHOLE_STRING = new RegExp(`^(?:${STRING})$`, "s");
const STRING_OR_SPACE = new RegExp(String.raw`${STRING}|\s+`, "gs");
const COLLECTION = /^[[({].*[\])}]$/s;
/** Without its quotes this would be a value of another type, as `'3'` is not `3`. */
const OTHER_TYPE = /^(?:-?(?:0|[1-9]\d*)(?:\.\d+)?|true|false|none|null|[[({].*[\])}])$/is;
const PUNCTUATION = /[[\](){},:]/;

const unquoted = (literal: string): string =>
  literal.slice(1, -1).replace(/\\(.)/gs, (sequence, char: string) => (char === "'" || char === '"' ? char : sequence));

/** A list, tuple or map, with one kind of quote and no optional spaces. */
const compact = (text: string): string =>
  text.replace(STRING_OR_SPACE, (match, at: number) => {
    if (match.trim()) return JSON.stringify(unquoted(match));
    return PUNCTUATION.test(`${text[at - 1]}${text[at + match.length]}`) ? "" : " ";
  });

/** In a literal, every character matters. */
function parse(answer: string): { text: string; literal: boolean } {
  const text = answer.normalize("NFC").trim().replace(WRAPPED, "$2");
  if (COLLECTION.test(text)) return { text: compact(text), literal: true };
  if (!WHOLE_STRING.test(text)) return { text, literal: false };
  const inner = unquoted(text);
  return { text: OTHER_TYPE.test(inner) ? JSON.stringify(inner) : inner, literal: true };
}

/** "5!" is a factorial and "A minor" is a key, so those keep their mark and their article. */
const words = (prose: string): string[] =>
  prose
    .replaceAll("\u00a0", " ")
    .replaceAll("’", "'")
    .replace(/(?<=[\p{L}\p{N})%])\.$|(?<=\p{L}{2})!$/u, "")
    .replace(/^(?:[Tt]he|[Aa]n|a|A(?! (?:major|minor|flat|sharp)\b)) (?!(?:and|or)\b)(?=\p{L}{2})/u, "")
    .split(" ");

const hasInnerCapital = (word: string): boolean => /.\p{Lu}/u.test(word);

/** Case is style, except in a unit (5 mW, 5 MW), a short symbol (Co, CO), camelCase, or two mixed spellings. */
function sameWord(a: string, b: string, before: string): boolean {
  if (a === b) return true;
  if (a.toLowerCase() !== b.toLowerCase()) return false;
  if (/^(?:no|ok)$/i.test(a)) return true;
  if ([a, b].some((word) => /^\p{Ll}/u.test(word) && hasInnerCapital(word))) return false;
  const isUnit = /\d\P{L}?$/u.test(before) ? a.length <= 4 : /\d\p{L}/u.test(a);
  const capitals = [a, b].filter(hasInnerCapital).length;
  return !isUnit && capitals < (a.length <= 2 ? 1 : 2);
}

/** Whether two open answers differ only in how they are written. When in doubt, they are different. */
export function sameAnswer(first: string, second: string): boolean {
  if (first === second) return true;
  const [a, b] = [parse(first), parse(second)];
  if (a.literal || b.literal) return a.text === b.text;
  const [ours, theirs] = [words(a.text), words(b.text)];
  return (
    ours.length === theirs.length && ours.every((word, at) => sameWord(word, theirs[at] ?? "", ours[at - 1] ?? ""))
  );
}
