import * as z from "zod/mini";
import { Text } from "../core/fields.ts";
import { LIMITS } from "../core/limits.ts";
import { type Context, operation } from "../core/operation.ts";
import { Budget } from "../models/budget.ts";
import { cheapestFirst } from "../models/estimate.ts";
import { Member } from "../models/member.ts";
import type { QuestionKind } from "../models/task.ts";
import { openSeat } from "../seats/open-seat.ts";
import { RosterFields, resolveRoster } from "../seats/roster.ts";
import { loadDocuments, storeUploads } from "../world/documents.ts";
import { worldService } from "../world/world.ts";
import { trackRecord } from "./calibration.ts";
import { checkRoster, convene } from "./convene.ts";
import { previewOf } from "./preview.ts";
import { kindOf, questionFields } from "./request.ts";
import { inScratchWorld } from "./scratch.ts";
import type { Summons } from "./summons.ts";

const RunInput = z.object({ ...questionFields({ kind: "proposition", procedure: "hats" }), members: z.array(Member) });

const AskInput = z.object({
  ...questionFields({ kind: "open", procedure: "adaptive" }),
  ...RosterFields,
  documents: z._default(
    z.array(z.object({ name: Text, text: z.string() })).check(z.maxLength(LIMITS.evidenceFiles)),
    [],
  ),
});

async function summon(context: Context, input: z.output<typeof RunInput>, defaultKind: QuestionKind): Promise<Summons> {
  checkRoster(input.members);
  const opened = await Promise.all(input.members.map((member) => openSeat(context, member)));
  const budget = input.max_cost_usd === undefined ? undefined : new Budget(input.max_cost_usd);
  const seats = opened.map((seat) => budget?.wrap(seat) ?? seat);
  return {
    ...input,
    kind: kindOf(input, defaultKind),
    seats,
    documents: loadDocuments(context.use(worldService), input.evidence_refs),
    askInOrder: input.stop_when_decided ? cheapestFirst(seats).map(({ member }) => member.member_id) : undefined,
  };
}

/** `keeper` is where the texts that came with the question are stored. */
async function summonByName(context: Context, input: z.output<typeof AskInput>, keeper = context): Promise<Summons> {
  const summons = await summon(context, { ...input, members: resolveRoster(context, input) }, "open");
  const documents = [...summons.documents, ...storeUploads(keeper, input.documents)];
  return {
    ...summons,
    named: input,
    documents: [...new Map(documents.map((document) => [document.ref, document])).values()],
  };
}

export const run = operation({
  name: "council.run",
  summary: "Hold a Council of the given members on stored evidence.",
  input: RunInput,
  writes: true,
  run: async (input, context) => convene(context, await summon(context, input, "proposition")),
});

export const ask = operation({
  name: "council.ask",
  summary: "Hold a Council of named seats, or of a saved council, on texts that come with the question.",
  input: AskInput,
  writes: true,
  async run(input, context) {
    const verdict = await convene(context, await summonByName(context, input));
    return { ...verdict, track_record: trackRecord(context.use(worldService), verdict) };
  },
});

export const preview = operation({
  name: "council.preview",
  summary: "Show what council.ask would send to whom, and estimate its cost. Asks no model and stores nothing.",
  input: AskInput,
  run: (input, context) =>
    inScratchWorld(context, async (scratch) => previewOf(context, await summonByName(context, input, scratch))),
});
