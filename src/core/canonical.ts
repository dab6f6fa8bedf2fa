import { invalid } from "./errors.ts";
import { Double, isJsonObject } from "./json.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that JSON escapes
const NEEDS_ESCAPE = /["\\\u0000-\u001f\ud800-\udfff]/;
const SURROGATE = /[\ud800-\udfff]/;

const quote = (text: string): string => (NEEDS_ESCAPE.test(text) ? JSON.stringify(text.toWellFormed()) : `"${text}"`);

function doubleText(value: number): string {
  if (!Number.isFinite(value)) throw invalid("A number is not finite. Send a finite number.");
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  const size = Math.abs(value);
  if (size < 1e-4 || size >= 1e16) return value.toExponential().replace(/e([+-])(\d)$/, "e$10$2");
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

/** Code point order. JavaScript's own order, by UTF-16 unit, differs only where a surrogate is involved. */
function sortedKeys(value: object): string[] {
  const keys = Object.keys(value);
  if (!keys.some((key) => SURROGATE.test(key))) return keys.sort();
  return keys.sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
}

/** The one byte form of a value, which every ref hashes (docs/protocol.md). Undefined fields are left out. */
export function canonical(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "number") return Number.isSafeInteger(value) ? String(value) : doubleText(value);
  if (typeof value === "boolean" || typeof value === "bigint") return String(value);
  if (value instanceof Double) return doubleText(value.value);
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (!isJsonObject(value)) return "null";
  let fields = "";
  for (const key of sortedKeys(value)) {
    if (value[key] !== undefined) fields += `${fields && ","}${quote(key)}:${canonical(value[key])}`;
  }
  return `{${fields}}`;
}

/** Indented JSON for people, with numbers in their canonical form. */
export function prettyJson(value: unknown, indent = ""): string {
  const inner = `${indent}  `;
  const block = (open: string, items: string[], close: string): string =>
    items.length === 0 ? open + close : `${open}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${close}`;
  if (Array.isArray(value)) {
    const items = value.map((item) => prettyJson(item, inner));
    return block("[", items, "]");
  }
  if (!isJsonObject(value)) return canonical(value);
  const fields = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => `${quote(key)}: ${prettyJson(item, inner)}`);
  return block("{", fields, "}");
}
