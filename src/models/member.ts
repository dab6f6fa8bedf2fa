import * as z from "zod/mini";
import { Amount, AnyObject, Integer } from "../core/fields.ts";

/** Who sits. An adapter extends this with its own fields. */
export const Member = z.looseObject({
  member_id: z.string().check(z.regex(/^[A-Za-z0-9][\w.:-]{0,127}$/, "must be up to 128 letters, digits and _.:-")),
  model_id: z.string().check(z.regex(/^[A-Za-z0-9][\w.:/-]{0,255}$/, "must be up to 256 letters, digits and _.:/-")),
  adapter_id: z._default(z.string(), "mock"),
  deployment_metadata: z._default(AnyObject, {}),
  capability_metadata: z._default(AnyObject, {}),
  vote_weight: z._default(z.literal(1, "must be 1: every seat has one vote"), 1),
  epistemic_privilege: z._default(z.literal("none", 'must be "none": seats are equals'), "none"),
});

export type Member = z.output<typeof Member>;

const Rate = Amount(0, 1_000_000);

/** Dollars for a million tokens. */
const Rates = z.strictObject({ input: Rate, output: Rate, cached: z.optional(Rate) });

export type Rates = z.output<typeof Rates>;

/** The fields of every member that is a real model. */
export const liveFields = (defaultSeconds: number, maxSeconds: number) => ({
  timeout_seconds: z._default(Amount(0.001, maxSeconds), defaultSeconds),
  max_output_tokens: z.optional(Integer(1, 1_000_000)),
  context_tokens: z.optional(Integer(512, 100_000_000)),
  price: z.optional(Rates),
});

export type LiveMember = Member & z.output<z.ZodMiniObject<ReturnType<typeof liveFields>>>;
