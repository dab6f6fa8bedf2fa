import { countLineBreaks, escapeRegExp } from "../core/text.ts";
import { RULES, type Rule } from "./rules.ts";

export type ScrubEvent = { secret_type: string; placeholder: string };
export type Scrubbed = { text: string; changed: boolean; events: ScrubEvent[] };

const ANY_HINT = new RegExp(RULES.map(({ hint }) => hint).join("|"), "gi");
const HINTS = RULES.map((rule) => ({ rule, hint: new RegExp(rule.hint, "iy") }));
const INVISIBLE = /\p{Cf}/gu;

/** Shorter values, such as a local server's dummy key, would blank out ordinary words. */
const MIN_CREDENTIAL_LENGTH = 8;
const credentials = new Set<string>();

/** From now on this exact value is redacted everywhere, whatever its shape. Call it on every credential that is read. */
export function protect(credential: string): void {
  if (credential.length >= MIN_CREDENTIAL_LENGTH) credentials.add(credential);
}

function rulesWorthRunning(text: string): Rule[] {
  const hinted = new Set<Rule>();
  ANY_HINT.lastIndex = 0;
  for (let hit = ANY_HINT.exec(text); hit; hit = ANY_HINT.exec(text)) {
    for (const { rule, hint } of HINTS) {
      hint.lastIndex = hit.index;
      if (!hinted.has(rule) && hint.test(text)) hinted.add(rule);
    }
    ANY_HINT.lastIndex = hit.index + 1;
  }
  const rules = hinted.size === 0 ? [] : RULES.filter((rule) => hinted.has(rule));
  const present = [...credentials].filter((value) => text.includes(value)).sort((a, b) => b.length - a.length);
  if (present.length === 0) return rules;
  // First, or a shape that matches part of a credential would leave the rest of it behind.
  return [{ type: "CREDENTIAL", hint: "", pattern: new RegExp(present.map(escapeRegExp).join("|"), "g") }, ...rules];
}

function wholeValue(match: RegExpExecArray): [number, number] {
  const end = match.index + match[0].length;
  return [end - (match.groups?.value ?? match[0]).length, end];
}

function apply({ type, pattern, locate = wholeValue }: Rule, text: string, events: ScrubEvent[]): string {
  const placeholders = new Map<string, string>();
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
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const span = locate(match);
    if (!span) {
      // A value that is no secret may still hold one.
      pattern.lastIndex = match.index + (match.groups?.lead ?? match[0]).length;
      continue;
    }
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

function scrubAsWritten(original: string): Scrubbed {
  const events: ScrubEvent[] = [];
  let text = original;
  for (const rule of rulesWorthRunning(original)) text = apply(rule, text, events);
  return { text, changed: events.length > 0, events };
}

/** Replaces each secret with `<REDACTED:TYPE:N>`. Text with no secret comes back untouched. */
export function scrub(text: string): Scrubbed {
  const visible = text.replace(INVISIBLE, "");
  const scrubbed = scrubAsWritten(visible);
  return scrubbed.changed || visible.length === text.length ? scrubbed : scrubAsWritten(text);
}

export const redact = (text: string): string => scrub(text).text;

export const isSecretShaped = (text: string): boolean => scrub(text).changed;

export const secretTypes = (events: ScrubEvent[]): string[] =>
  [...new Set(events.map(({ secret_type }) => secret_type))].sort();
