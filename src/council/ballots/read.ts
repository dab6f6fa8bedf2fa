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
const MAX_QUOTES = 8;

// JSON escapes can hide a control character or part of a secret from the first cleaning.
const clean = (text: string): string => redact(harmless(text));

const pick = (fields: Fields, names: string[]) => names.map((name) => fields.get(name)).find((value) => value != null);

function fieldsOf(object: Record<string, unknown>): Fields {
  const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  const entries = Object.entries(object).map(([key, value]) => {
    const name = key.toLowerCase();
    const isList = Array.isArray(value) && !CHOICE.includes(name);
    return [name, value === null ? null : isList ? value.map(asText) : asText(value)] as const;
  });
  const fields: Fields = new Map(entries);
  // Some models wrap the ballot in one more object.
  const [only, ...others] = Object.values(object);
  const isWrapper =
    others.length === 0 && only instanceof Object && Object.keys(only).some((key) => CHOICE.includes(key));
  return isWrapper ? fieldsOf(only as Record<string, unknown>) : fields;
}

function ballotOf(fields: Fields, choice: string, form: Form): Ballot {
  const list = (names: string[]): string[] => {
    const value = pick(fields, names) ?? [];
    return Array.isArray(value) ? value : listItems(value);
  };
  const quotes = [...new Set(list(QUOTES).map((quote) => clean(quote).trim()))].filter(Boolean).slice(0, MAX_QUOTES);
  const ballot = {
    choice: clean(choice),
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
  const { objects, rest } = splitObjects(text);
  const wellFormed = objects.map(fieldsOf);
  const salvaged = salvageFields(rest, [...CHOICE, ...RATIONALE, ...QUOTES, ...ENDORSE]);
  const fields = [salvaged, ...wellFormed].findLast((candidate) => pick(candidate, CHOICE) !== undefined);
  if (fields) {
    const choice = offeredChoice(harmless(String(pick(fields, CHOICE))), form);
    return choice === undefined ? undefined : ballotOf(fields, choice, form);
  }
  const choice = choiceInProse(rest, form);
  return choice === undefined
    ? undefined
    : ballotOf(new Map([["rationale", text], ...(wellFormed.at(-1) ?? [])]), choice, form);
}
