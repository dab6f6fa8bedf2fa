import * as z from "zod/mini";
import { Amount, Prose, Text } from "../core/fields.ts";
import { LIMITS } from "../core/limits.ts";
import { operation } from "../core/operation.ts";
import { checkRoster } from "../council/convene.ts";
import { Budget } from "../models/budget.ts";
import { redact } from "../scrubber/scrub.ts";
import { openSeat } from "../seats/open-seat.ts";
import { RosterFields, resolveRoster } from "../seats/roster.ts";
import { storeUploads } from "../world/documents.ts";
import { storeChange } from "./change.ts";
import { holdReview, requireModels } from "./hold.ts";
import { REVIEW_PROCEDURES } from "./record.ts";

export const run = operation({
  name: "review.run",
  summary: "Have a Council list the faults in a unified diff, and then endorse or reject each.",
  input: z.object({
    diff: Text,
    subject: z._default(Prose(1000), "a diff").check(z.describe("What the history calls this change")),
    focus: z._default(z.string().check(z.maxLength(8192)), "").check(z.describe("What the seats should look out for")),
    procedure: z._default(z.enum(REVIEW_PROCEDURES), "adaptive"),
    ...RosterFields,
    max_cost_usd: z.optional(Amount(0, 1_000_000)),
    documents: z._default(
      z.array(z.object({ name: Text, text: z.string() })).check(z.maxLength(LIMITS.evidenceFiles)),
      [],
    ),
  }),
  writes: true,
  async run(input, context) {
    const members = resolveRoster(context, input);
    checkRoster(members);
    const budget = input.max_cost_usd === undefined ? undefined : new Budget(input.max_cost_usd);
    const opened = await Promise.all(members.map((member) => openSeat(context, member)));
    const seats = opened.map((seat) => budget?.wrap(seat) ?? seat);
    requireModels(seats);
    return holdReview(context, {
      subject: redact(input.subject),
      focus: redact(input.focus),
      procedure: input.procedure,
      seats,
      named: input,
      ...storeChange(context, input.diff),
      documents: storeUploads(context, input.documents),
    });
  },
});
