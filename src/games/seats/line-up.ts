import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import type { Context } from "../../core/operation.ts";
import { Member } from "../../models/member.ts";
import type { Seat } from "../../models/seat.ts";
import { openSeat } from "../../seats/open-seat.ts";
import { RosterFields, resolveMembers } from "../../seats/roster.ts";
import { membersNamed } from "../../seats/seat-names.ts";
import type { Table } from "../engine/game.ts";
import { at } from "../engine/helpers.ts";

export const HOUSE_NAMES = "Alpha Beta Gamma Delta Epsilon Zeta Eta Theta Iota Kappa Lambda Mu Nu Xi Omicron Pi".split(
  " ",
);

/** How a user names the models that play. Spread it into an operation's input. */
export const LineUpFields = { ...RosterFields, members: z._default(z.array(Member), []) };

export type LineUp = { seats: string[]; council?: string; members: Member[] };

/** The members that the user named. A bare `offline` is one player here, where a Council would seat three. */
export const namedMembers = (context: Context, { seats, council, members }: LineUp): Member[] => [
  ...members,
  ...(council ? resolveMembers(context, { seats: [], council }) : []),
  ...seats.map((name) => at(resolveMembers(context, { seats: [name] }), 0)),
];

/** Ids for members and then for house players, up to `count` in all, that differ from each other and from `taken`. */
export function playerIds(members: Member[], count: number, taken: string[]): string[] {
  const used = new Set(taken.map((id) => id.toLowerCase()));
  const wanted = members.map(({ member_id }) => member_id.replace(/^offline:.*/, "offline").replaceAll(":", "-"));
  return [...wanted, ...HOUSE_NAMES].slice(0, count).map((name) => {
    let id = name.slice(0, 32);
    for (let copy = 2; used.has(id.toLowerCase()); copy += 1) id = `${name.slice(0, 29)}.${copy}`;
    used.add(id.toLowerCase());
    return id;
  });
}

/**
 * Who plays each `ai` seat. A member whose id is a player's takes that seat; the others take the free seats in order;
 * the offline engine takes what is left.
 */
export async function seatMembers(context: Context, state: Table, members: Member[]): Promise<Map<string, Seat>> {
  const players = state.players.filter((player) => state.controllers[player] === "ai");
  if (members.length > players.length)
    throw invalid(`This game has seats for ${players.length} of the ${members.length} models named. Name fewer.`);
  const own = players.map((player) => members.find(({ member_id }) => member_id === player));
  const others = members.filter((member) => !own.includes(member));
  const seats = new Map<string, Seat>();
  for (const [index, member_id] of players.entries()) {
    const member = own[index] ?? others.shift() ?? at(membersNamed("offline"), 0);
    seats.set(member_id, await openSeat(context, { ...member, member_id }));
  }
  return seats;
}
