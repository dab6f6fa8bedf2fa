import { harmless } from "../../core/text.ts";
import { withoutReasoning } from "../../models/reasoning.ts";
import { ABSTAIN } from "../../models/task.ts";
import { redact } from "../../scrubber/scrub.ts";
import type { Ballot, Form } from "./ballot.ts";
import { offeredChoice } from "./choices.ts";
import { type Fields, listItems, salvageFields, splitObjects } from "./loose-json.ts";
import { choiceInProse } from "./prose.ts";

const CHOICE = ["choice", "final_answer", "final answer", "answer", "verdict", "vote", "disposition", "decision"];
const RATIONALE = ["rationale", "reasoning", "reason", "explanation"];
const QUOTES = ["quotes", "quote"];
const ENDORSE = ["endorse", "endorsed", "endorsements"];
const FIELD_NAMES = [...CHOICE, ...RATIONALE, ...QUOTES, ...ENDORSE];
const MAX_QUOTES = 8;
const MORE_THAN_PUNCTUATION = /[^\p{P}\s]/u;

// JSON escapes can hide a control character or part of a secret from the first cleaning.
const clean = (text: string): string => redact(harmless(text));

const pick = (fields: Fields, names: string[]) => names.map((name) => fields.get(name)).find((value) => value != null);

function fieldsOf(object: object, written: string): Fields {
  // Some models wrap the ballot in one more object.
  const [only, ...others] = Object.values(object);
  if (others.length === 0 && only instanceof Object && Object.keys(only).some((key) => CHOICE.includes(key))) {
    return fieldsOf(only, written.slice(1, -1));
  }
  const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  const entries = Object.entries(object).map(([key, value]) => {
    const name = key.toLowerCase();
    if (value === null || typeof value === "string") return [name, value] as const;
    // An answer that is no string is kept as written: 1.0 is not 1.
    if (CHOICE.includes(name)) return [name, salvageFields(written, FIELD_NAMES).get(name) ?? asText(value)] as const;
    return [name, Array.isArray(value) ? value.map(asText) : asText(value)] as const;
  });
  return new Map(entries);
}

/** Padding is part of an open answer, and so is a blank that the reasons call empty. Such a string is put in quotes. */
function statedChoice(fields: Fields, form: Form): string | undefined {
  const stated = String(pick(fields, CHOICE));
  const isPadded = /^\s\s/.test(stated) || /\s\s/.test(stated.slice(-2));
  if (form.kind !== "open" || (stated.trim() && !isPadded)) return offeredChoice(harmless(stated), form);
  return stated || /\bempty\b/i.test(String(pick(fields, RATIONALE))) ? JSON.stringify(stated) : undefined;
}

function ballotOf(fields: Fields, choice: string, form: Form): Ballot {
  const list = (names: string[]): string[] => {
    const value = pick(fields, names) ?? [];
    return Array.isArray(value) ? value : listItems(value);
  };
  const offered = new Set(list(QUOTES).map((quote) => clean(quote).trim()));
  const quotes = [...offered].filter((quote) => MORE_THAN_PUNCTUATION.test(quote)).slice(0, MAX_QUOTES);
  const ballot = {
    choice: form.kind === "open" ? clean(choice) : choice,
    rationale: clean([pick(fields, RATIONALE) ?? []].flat().join("\n")).trim(),
    quotes,
  };
  if (!form.endorse) return ballot;
  const backed = [choice, ...list(ENDORSE).map((item) => offeredChoice(item, form))];
  return {
    ...ballot,
    endorsed: choice === ABSTAIN ? [] : form.options.filter((candidate) => backed.includes(candidate)),
  };
}

/** The ballot in a reply, however it was dressed, or nothing. A stated vote is never lost and none is invented. */
export function readBallot(reply: string, form: Form): Ballot | undefined {
  const text = harmless(withoutReasoning(reply));
  const { objects, sources, rest } = splitObjects(text);
  const wellFormed = objects.map((object, index) => fieldsOf(object, sources[index] ?? ""));
  const salvaged = salvageFields(rest, FIELD_NAMES);
  const fields = [salvaged, ...wellFormed].findLast((candidate) => pick(candidate, CHOICE) !== undefined);
  if (fields) {
    const choice = statedChoice(fields, form);
    return choice === undefined ? undefined : ballotOf(fields, choice, form);
  }
  const choice = choiceInProse(rest, form);
  return choice === undefined
    ? undefined
    : ballotOf(new Map([["rationale", text], ...(wellFormed.at(-1) ?? [])]), choice, form);
}
