import { countLineBreaks, escapeRegExp } from "../core/text.ts";
import { matching, type Span } from "./matching.ts";
import { RULES, type Rule } from "./rules.ts";

export type ScrubEvent = { secret_type: string; placeholder: string };
export type Scrubbed = { text: string; changed: boolean; events: ScrubEvent[] };

/** Hints that start alike share one test of that character. */
function anyOf(hints: string[]): string {
  const endings = new Map<string, string[]>();
  for (const hint of hints) {
    const start = hint.slice(0, hint.startsWith("\\") ? 2 : 1).toLowerCase();
    endings.set(start, [...(endings.get(start) ?? []), hint.slice(start.length)]);
  }
  return [...endings].map(([start, ends]) => `${start}(?:${ends.join("|")})`).join("|");
}

const ANY_HINT = new RegExp(anyOf(RULES.flatMap(({ hints }) => hints)), "gi");
let isTuned = false;
const HINTS = RULES.map((rule) => ({ rule, hint: new RegExp(rule.hints.join("|"), "iy") }));
const INVISIBLE = /\p{Cf}/gu;
/** Holds every invisible character, and is four times as quick to rule out. */
const UNUSUAL = /[\u00ad\u0600-\u200f\u2028-\u218f\u2c00-\uffff]/;

/** Shorter values, such as a local server's dummy key, would blank out ordinary words. */
const MIN_CREDENTIAL_LENGTH = 8;
const credentials = new Set<string>();

/** From now on this exact value is redacted everywhere, whatever its shape. Call it on every credential that is read. */
export function protect(credential: string): void {
  if (credential.length >= MIN_CREDENTIAL_LENGTH) credentials.add(credential);
}

/** One quick pass: the rules that could match, and the lines on which they could. */
function survey(text: string): { rules: Rule[]; lines: Span[] } {
  const hinted = new Set<Rule>();
  const lines: Span[] = [];
  // V8 tunes a pattern to the letters of its first text, and some words would leave it three times slower for good.
  if (!isTuned) ANY_HINT.test(" ".repeat(1024));
  isTuned = true;
  ANY_HINT.lastIndex = 0;
  for (let hit = ANY_HINT.exec(text); hit; hit = ANY_HINT.exec(text)) {
    for (const { rule, hint } of HINTS) {
      hint.lastIndex = hit.index;
      if (!hinted.has(rule) && hint.test(text)) hinted.add(rule);
    }
    if (hit.index >= (lines.at(-1)?.[1] ?? 0)) {
      const end = text.indexOf("\n", hit.index);
      lines.push([text.lastIndexOf("\n", hit.index) + 1, end === -1 ? text.length : end]);
    }
    ANY_HINT.lastIndex = hit.index + 1;
  }
  return { rules: hinted.size === 0 ? [] : RULES.filter((rule) => hinted.has(rule)), lines };
}

function credentialRules(text: string): Rule[] {
  const present = [...credentials].filter((value) => text.includes(value)).sort((a, b) => b.length - a.length);
  if (present.length === 0) return [];
  return [{ type: "CREDENTIAL", hints: [], find: matching(new RegExp(present.map(escapeRegExp).join("|"), "g")) }];
}

/** What one scrub has found so far: its events, and by class the placeholder of each secret. */
type Findings = { events: ScrubEvent[]; byType: Map<string, Map<string, string>> };

function replace(type: string, text: string, spans: Span[], { events, byType }: Findings): string {
  const placeholders = byType.get(type) ?? new Map<string, string>();
  byType.set(type, placeholders);
  let result = "";
  let from = 0;
  // Line breaks inside a secret come back at the end of its line, so that later lines keep their numbers.
  let owedBreaks = 0;
  const keepUpTo = (end: number): void => {
    const kept = text.slice(from, end);
    const lineEnd = owedBreaks > 0 ? kept.indexOf("\n") : -1;
    result += lineEnd === -1 ? kept : kept.slice(0, lineEnd) + "\n".repeat(owedBreaks) + kept.slice(lineEnd);
    if (lineEnd !== -1) owedBreaks = 0;
  };
  for (const span of spans) {
    const secret = text.slice(...span);
    let placeholder = placeholders.get(secret);
    if (!placeholder) {
      placeholder = `<REDACTED:${type}:${placeholders.size + 1}>`;
      placeholders.set(secret, placeholder);
      events.push({ secret_type: type, placeholder });
    }
    keepUpTo(span[0]);
    result += placeholder;
    owedBreaks += countLineBreaks(secret);
    from = span[1];
  }
  keepUpTo(text.length);
  return result;
}

function applyToLines(rules: Rule[], text: string, lines: Span[], findings: Findings): string {
  const suspect = lines.map((line) => text.slice(...line)).join("\n");
  const pass = (given: string): string =>
    rules.reduce((sofar, { type, find }) => replace(type, sofar, find(sofar, []), findings), given);
  const once = pass(suspect);
  if (once === suspect) return text;
  // With a secret gone, the words around it may read as another.
  const cleaned = pass(once);
  const before = (index: number): string => text.slice(lines[index - 1]?.[1], lines[index]?.[0]);
  return cleaned.split("\n").reduce((sofar, line, index) => sofar + before(index) + line, "") + before(lines.length);
}

function scrubAsWritten(original: string): Scrubbed {
  const events: ScrubEvent[] = [];
  const findings = { events, byType: new Map() };
  let text = original;
  let hinted = survey(text);
  // Credentials go first, or a shape that matches part of one would leave the rest of it behind.
  for (const { type, find } of [...credentialRules(text), ...hinted.rules.filter(({ multiline }) => multiline)]) {
    const spans = find(text, hinted.lines);
    if (spans.length === 0) continue;
    text = replace(type, text, spans, findings);
    hinted = survey(text);
  }
  const narrow = hinted.rules.filter(({ multiline }) => !multiline);
  text = applyToLines(narrow, text, hinted.lines, findings);
  return { text, changed: events.length > 0, events };
}

/** Replaces each secret with `<REDACTED:TYPE:N>`. Text with no secret comes back untouched. */
export function scrub(text: string): Scrubbed {
  const visible = UNUSUAL.test(text) ? text.replace(INVISIBLE, "") : text;
  const scrubbed = scrubAsWritten(visible);
  return scrubbed.changed || visible.length === text.length ? scrubbed : scrubAsWritten(text);
}

export const redact = (text: string): string => scrub(text).text;

export const isSecretShaped = (text: string): boolean => scrub(text).changed;

export const secretTypes = (events: ScrubEvent[]): string[] =>
  [...new Set(events.map(({ secret_type }) => secret_type))].sort();
