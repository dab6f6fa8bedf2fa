import * as z from "zod/mini";
import type { CallOptions } from "../../core/dispatcher.ts";
import { invalid } from "../../core/errors.ts";
import { Text } from "../../core/fields.ts";
import { PROCEDURES } from "../../council/session.ts";
import type { Verdict } from "../../council/verdict.ts";
import { search } from "../../history/operations.ts";
import type { Nexus } from "../../runtime/library.ts";
import { isStoredRef } from "../cli/refs.ts";
import { renderHistory, renderRecord, renderVerification } from "../cli/render-history.ts";
import { renderReview } from "../cli/render-review.ts";
import { renderVerdict } from "../cli/render-verdict.ts";
import type { Style } from "../cli/style.ts";

/** What the user fixed when starting the server. A client can never name a seat or an endpoint. */
export interface Policy {
  roster?: { seats?: string[]; council?: string };
  maxCost?: number;
}

export interface Tool<Input extends z.ZodMiniObject = z.ZodMiniObject> {
  name: string;
  description: string;
  input: Input;
  /** Whether it only reads, and asks no model. */
  readOnly: boolean;
  run(input: z.output<Input>, call: CallOptions): Promise<{ text: string; data: object }>;
}

const PLAIN: Style = { width: 2000, paint: (_, text) => text };

const tool = <Input extends z.ZodMiniObject>(declared: Tool<Input>): Tool => declared;

const maybe = <Schema extends z.ZodMiniType>(schema: Schema, description: string) =>
  z.optional(schema).check(z.describe(description));

/** Hashes and telemetry would only fill the client's window. */
function verdictReply(verdict: Verdict) {
  const { result, ballots, absent, evidence_coverage, usage, warnings, receipt_ref } = verdict;
  const votes = ballots.map(({ member_id, choice, rationale }) => ({ member_id, choice, rationale }));
  return {
    text: renderVerdict(verdict, PLAIN),
    data: { result, ballots: votes, absent, evidence_coverage, usage, warnings, receipt_ref },
  };
}

export function toolsOf(nexus: Nexus, { roster, maxCost }: Policy): Tool[] {
  const common = {
    files: maybe(z.array(Text), "Files, folders or globs under the server's roots, for the seats to read"),
    documents: maybe(z.array(z.object({ name: Text, text: z.string() })), "Texts for the seats to read"),
    council: maybe(Text, roster ? "Leave this out" : "A council that the user saved. Default: the user's default"),
  };
  const deliberation = {
    ...common,
    procedure: maybe(z.enum(PROCEDURES), "Default: adaptive. hats costs seven calls a seat"),
  };

  function governed<Input extends { council?: string }>(input: Input, call: CallOptions) {
    if (roster && input.council) throw invalid("The user fixed the seats of this server. Leave out council.");
    return { ...input, ...roster, ...call, max_cost_usd: maxCost };
  }

  return [
    tool({
      name: "ask",
      description:
        "Get a second opinion. Several models answer blind and vote as equals; you get the answer, how firmly they agree, the dissent and quotes checked against the evidence. They see only what you pass here.",
      input: z.strictObject({
        question: Text,
        options: maybe(z.array(Text), "Answers to choose from. Leave out for an open question"),
        continue: maybe(Text, "To ask a follow-up: last, or the receipt ref of an earlier answer"),
        ...deliberation,
      }),
      readOnly: false,
      run: async ({ question, ...input }, call) => verdictReply(await nexus.ask(question, governed(input, call))),
    }),
    tool({
      name: "judge",
      description:
        "Have several models accept or reject a claim or plan. result.ruling is accepted or rejected when two thirds agree, else undecided. They see only what you pass here.",
      input: z.strictObject({ claim: Text, ...deliberation }),
      readOnly: false,
      run: async ({ claim, ...input }, call) => verdictReply(await nexus.judge(claim, governed(input, call))),
    }),
    tool({
      name: "review",
      description:
        "Have several models review a code change blind, and then endorse or reject each other's findings. With no rev or diff, it reviews what is uncommitted.",
      input: z.strictObject({
        rev: maybe(Text, "A commit, or a range such as main...HEAD"),
        diff: maybe(Text, "A unified diff, in place of rev"),
        repo: maybe(Text, "The repository's folder. Default: the first root"),
        paths: maybe(z.array(Text), "Review only these paths"),
        focus: maybe(Text, "What to look out for"),
        ...common,
      }),
      readOnly: false,
      async run(input, call) {
        const review = await nexus.review(governed(input, call));
        return { text: renderReview(review, PLAIN), data: review };
      },
    }),
    tool({
      name: "history",
      description: search.summary,
      input: z.strictObject(search.input.shape),
      readOnly: true,
      async run(filter) {
        const found = await nexus.history(filter);
        return { text: renderHistory(found, PLAIN), data: found };
      },
    }),
    tool({
      name: "show",
      description: "Read a past Council or review in full.",
      input: z.strictObject({ ref: Text.check(z.describe("last, or the start of a receipt's ref")) }),
      readOnly: true,
      async run({ ref }) {
        const record = await nexus.show(ref);
        return {
          text: renderRecord(record, PLAIN),
          data: record.type === "review" ? record : { question: record.question, ...verdictReply(record).data },
        };
      },
    }),
    tool({
      name: "verify",
      description:
        "Check that a receipt is whole and that its result follows from the recorded replies. This does not show that the answer is true.",
      input: z.strictObject({
        receipt: Text.check(z.describe("last, the start of a receipt's ref, or the path of an exported file")),
        key: maybe(Text, "The fingerprint of the key that must have signed the file"),
      }),
      readOnly: true,
      async run({ receipt, key }) {
        const outcome = await nexus.verify(!key && isStoredRef(receipt) ? { ref: receipt } : { path: receipt, key });
        const { status, problems, fingerprint } = outcome;
        return { text: renderVerification(outcome, Boolean(key), PLAIN), data: { status, problems, fingerprint } };
      },
    }),
  ];
}
