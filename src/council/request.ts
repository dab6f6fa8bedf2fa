import * as z from "zod/mini";
import { invalid } from "../core/errors.ts";
import { Amount, ObjectRef, Prose, Text } from "../core/fields.ts";
import { LIMITS } from "../core/limits.ts";
import { ABSTAIN, type QuestionKind } from "../models/task.ts";
import { PROCEDURES, type Procedure } from "./session.ts";

const EVIDENCE_STATES = [
  "UNTESTED",
  "observed",
  "executed",
  "verified",
  "inferred",
  "simulated",
  "not_tested",
  "unknown",
] as const;

export const SettingFields = {
  mode: z._default(Text, "analytical"),
  evidence_refs: z._default(z.array(ObjectRef).check(z.maxLength(LIMITS.evidenceFiles)), []),
};

/** What to ask and how, apart from who sits. */
export const questionFields = (defaults: { kind: QuestionKind; procedure: Procedure }) => ({
  question: Prose(LIMITS.questionChars),
  kind: z
    .optional(z.enum(["proposition", "choice", "open"]))
    .check(z.describe(`Default: choice with options, else ${defaults.kind}`)),
  options: z._default(z.array(Prose(4096)).check(z.maxLength(LIMITS.options)), []),
  procedure: z._default(z.enum(PROCEDURES), defaults.procedure),
  ...SettingFields,
  evidence_state: z._default(z.enum(EVIDENCE_STATES), "UNTESTED"),
  max_cost_usd: z.optional(Amount(0, 1e6)),
  stop_when_decided: z._default(z.boolean(), false),
});

export function kindOf(
  { kind, options }: { kind?: QuestionKind; options: string[] },
  fallback: QuestionKind,
): QuestionKind {
  return kind ?? (options.length > 0 ? "choice" : fallback);
}

export function checkOptions(kind: QuestionKind, options: string[]): void {
  if (kind !== "choice" && options.length > 0)
    throw invalid(`A question of kind ${kind} takes no options. Drop them, or use kind choice.`);
  if (kind === "choice" && options.length < 2) throw invalid("A choice needs at least two options. Add another.");
  if (options.includes(ABSTAIN))
    throw invalid(`${ABSTAIN} is how a seat abstains, so it cannot be an option. Reword it.`);
  const repeated = options.find((option, index) => options.indexOf(option) !== index);
  if (repeated) throw invalid(`The option "${repeated}" is given twice. Make each option different.`);
}
