import * as z from "zod/mini";
import { Text } from "../core/fields.ts";
import { LIMITS } from "../core/limits.ts";
import { type Context, operation } from "../core/operation.ts";
import { Member } from "../models/member.ts";
import type { Seat } from "../models/seat.ts";
import { openSeat } from "../seats/open-seat.ts";
import { RosterFields, resolveRoster } from "../seats/roster.ts";
import { loadDocuments, storeUploads } from "../world/documents.ts";
import { worldService } from "../world/world.ts";
import { checkRoster, convene } from "./convene.ts";
import { kindOf, questionFields } from "./request.ts";

function openSeats(context: Context, members: Member[]): Promise<Seat[]> {
  checkRoster(members);
  return Promise.all(members.map((member) => openSeat(context, member)));
}

const askOrder = (seats: Seat[], stopWhenDecided: boolean): string[] | undefined =>
  stopWhenDecided ? seats.map(({ member }) => member.member_id) : undefined;

export const run = operation({
  name: "council.run",
  summary: "Hold a Council of the given members on stored evidence.",
  input: z.object({ ...questionFields({ kind: "proposition", procedure: "hats" }), members: z.array(Member) }),
  writes: true,
  async run(input, context) {
    const seats = await openSeats(context, input.members);
    const documents = loadDocuments(context.use(worldService), input.evidence_refs);
    const askInOrder = askOrder(seats, input.stop_when_decided);
    return convene(context, { ...input, kind: kindOf(input, "proposition"), seats, documents, askInOrder });
  },
});

export const ask = operation({
  name: "council.ask",
  summary: "Hold a Council of named seats, or of a saved council, on texts that come with the question.",
  input: z.object({
    ...questionFields({ kind: "open", procedure: "adaptive" }),
    ...RosterFields,
    documents: z._default(
      z.array(z.object({ name: Text, text: z.string() })).check(z.maxLength(LIMITS.evidenceFiles)),
      [],
    ),
  }),
  writes: true,
  async run(input, context) {
    const seats = await openSeats(context, resolveRoster(context, input));
    const documents = [
      ...loadDocuments(context.use(worldService), input.evidence_refs),
      ...storeUploads(context, input.documents),
    ];
    const askInOrder = askOrder(seats, input.stop_when_decided);
    return convene(context, { ...input, kind: kindOf(input, "open"), seats, documents, askInOrder });
  },
});
