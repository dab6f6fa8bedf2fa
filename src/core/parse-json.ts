import { invalid, NexusError } from "./errors.ts";
import { double, type Json } from "./json.ts";
import { LIMITS } from "./limits.ts";

const NUMBER = /-?(?:0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?/y;
const ESCAPED_SURROGATE = /\\u[dD][89a-fA-F]/;

const notJson = (cause: string): NexusError => new NexusError("invalid_json", `${cause} Send well-formed JSON.`);

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end !== -1; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - 1 - backslashes] === "\\") backslashes += 1;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

function exactNumber([token, fraction, exponent]: RegExpExecArray): Json {
  const value = Number(token);
  if (!fraction && !exponent) return Number.isSafeInteger(value) ? value + 0 : BigInt(token);
  if (!Number.isFinite(value)) throw invalid("A number is too large for a double. Send it as a string.");
  return double(value);
}

/** Checks the limits before anything is built, and finds the numbers. */
function scan(text: string, maxValues: number): RegExpExecArray[] {
  const numbers: RegExpExecArray[] = [];
  let depth = 0;
  let values = 0;
  for (let at = 0; at < text.length; at += 1) {
    const char = text[at] as string;
    if (char === '"') at = endOfString(text, at);
    else if (char === "]" || char === "}") depth -= 1;
    else if (char === "[" || char === "{" || char === ",") {
      if (char !== "," && ++depth > LIMITS.nesting)
        throw invalid(`JSON nests past ${LIMITS.nesting} levels. Flatten it.`);
      if (++values > maxValues) throw invalid(`JSON holds over ${maxValues} values. Split it.`);
    } else if (char === "-" || (char >= "0" && char <= "9")) {
      NUMBER.lastIndex = at;
      const number = NUMBER.exec(text);
      if (!number || number[0].length > 4300) throw notJson("A number is malformed or over 4,300 digits long.");
      numbers.push(number);
      at = NUMBER.lastIndex - 1;
    }
  }
  return numbers;
}

/** Like `JSON.parse`, but bounded, and `1.0` and integers past 2^53 keep their form. */
export function parseJson(text: string, maxValues = Number.POSITIVE_INFINITY): Json {
  const tokens = scan(text, maxValues);
  const numbers = tokens.map(exactNumber);
  let parsed: Json;
  try {
    parsed = JSON.parse(text);
  } catch {
    throw notJson("The text is not JSON.");
  }
  const exact = numbers.every((number, index) => typeof number === "number" && tokens[index]?.[0] !== "-0");
  if (exact && !ESCAPED_SURROGATE.test(text)) return parsed;

  // Parse again with each number's index in its place, and put the exact values back.
  let indexed = "";
  let from = 0;
  for (const [index, token] of tokens.entries()) {
    indexed += text.slice(from, token.index) + index;
    from = token.index + token[0].length;
  }
  return JSON.parse(indexed + text.slice(from), (key, value) => {
    if (!key.isWellFormed() || (typeof value === "string" && !value.isWellFormed())) {
      throw notJson("A string holds a lone surrogate.");
    }
    return typeof value === "number" ? numbers[value] : value;
  });
}
