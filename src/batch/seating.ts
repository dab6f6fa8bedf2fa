import * as z from "zod/mini";
import { Amount, Integer, Text } from "../core/fields.ts";
import type { Context } from "../core/operation.ts";
import { checkRoster } from "../council/convene.ts";
import type { Seat } from "../models/seat.ts";
import { openDistantSeat, openSeat } from "../seats/open-seat.ts";
import { RosterFields, resolveRoster } from "../seats/roster.ts";
import { loadQueue } from "./queue/load.ts";

export const Concurrency = (fallback: number) =>
  z._default(Integer(1, 1024), fallback).check(z.describe("The most calls in flight"));

/** Who answers a table's rows, and how fast and how dearly. */
export const SeatingFields = {
  ...RosterFields,
  concurrency: Concurrency(8),
  max_cost: z.optional(Amount(0, 1e9)).check(z.describe("The most that this run may spend, in US dollars")),
  queue: z.optional(Text).check(z.describe("Send the calls to the workers at this redis:// or rediss:// URL")),
  label: z._default(z.string(), "").check(z.describe("Rows that were answered under another label are asked anew")),
};

export type Seating = z.output<z.ZodMiniObject<typeof SeatingFields>>;

/** Runs `work` with the roster seated here, or behind a queue. */
export async function withSeats<Result>(
  context: Context,
  seating: Seating,
  work: (seats: Seat[]) => Promise<Result>,
): Promise<Result> {
  const members = resolveRoster(context, seating);
  checkRoster(members);
  if (seating.queue === undefined) return work(await Promise.all(members.map((member) => openSeat(context, member))));
  const seats = await Promise.all(members.map((member) => openDistantSeat(context, member)));
  const { withQueuedSeats } = await loadQueue(() => import("./queue/caller.ts"));
  return withQueuedSeats(context, { url: seating.queue, label: seating.label }, seats, work);
}
