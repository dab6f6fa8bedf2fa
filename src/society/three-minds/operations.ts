import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import { ObjectRef, Prose, Text } from "../../core/fields.ts";
import { operation } from "../../core/operation.ts";
import { Member } from "../../models/member.ts";
import { redact } from "../../scrubber/scrub.ts";
import { openSeat } from "../../seats/open-seat.ts";
import { RosterFields, resolveMembers } from "../../seats/roster.ts";
import { Values } from "../../world/instruments/primality.ts";
import { modeOf } from "../../world/modes.ts";
import { worldService } from "../../world/world.ts";
import { STAGE_REFS, type StageRefs } from "./records.ts";
import { runThreeMinds } from "./run.ts";
import { verifyThreeMinds } from "./verify.ts";

const OptionalRef = z.optional(ObjectRef);
const StageFields = Object.fromEntries(STAGE_REFS.map((name) => [name, OptionalRef])) as Record<
  keyof StageRefs,
  typeof OptionalRef
>;

export const run = operation({
  name: "three_minds.run",
  summary: "Have three seats propose, reproduce and try to refute a claim that an instrument settles.",
  input: z.strictObject({
    members: z.optional(z.array(Member)),
    ...RosterFields,
    values: z._default(Values, [2, 3, 5, 7, 11, 13, 17, 19, 23, 25]),
    question: z._default(Prose(1500), "Are all of the task's values prime?"),
    mode: z._default(Text, "analytical"),
  }),
  writes: true,
  async run({ values, question, mode, ...choice }, context) {
    const members = choice.members ?? resolveMembers(context, choice);
    const ids = new Set(members.map(({ member_id }) => member_id));
    const models = new Set(members.map(({ adapter_id, model_id }) => `${adapter_id} ${model_id}`));
    if ([members.length, ids.size, models.size].some((count) => count !== 3))
      throw invalid("Three Minds needs exactly three seats, each with its own id and model. Name three.");
    // A bad mode or third seat must fail before anything is stored or paid for.
    modeOf(context.use(worldService), mode);
    for (const member of members) await openSeat(context, member);
    return runThreeMinds(context, { question: redact(question), values, mode, members });
  },
});

export const verify = operation({
  name: "three_minds.verify",
  summary: "Check a Three Minds run from its stored objects alone.",
  input: z.strictObject({ integration_receipt_ref: ObjectRef, integration_ref: OptionalRef, ...StageFields }),
  run: (claimed, { use }) => verifyThreeMinds(use(worldService), claimed),
});
