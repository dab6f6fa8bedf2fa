import * as z from "zod/mini";
import { readConfig } from "../core/config.ts";
import { invalid } from "../core/errors.ts";
import { Text } from "../core/fields.ts";
import type { Context } from "../core/operation.ts";
import type { Member } from "../models/member.ts";
import { membersNamed } from "./seat-names.ts";

export const MIN_SEATS = 3;

const Config = z.object({
  default_council: z.optional(Text),
  councils: z._default(z.record(z.string(), z.object({ seats: z.array(Text).check(z.minLength(1)) })), {}),
  /** Member fields for a seat name, such as `timeout_seconds`. */
  seats: z._default(z.record(z.string(), z.looseObject({})), {}),
});

/** How a user names who sits. Spread it into an operation's input. */
export const RosterFields = { seats: z._default(z.array(Text), []), council: z.optional(Text) };

export type RosterChoice = { seats: string[]; council?: string };

function withDistinctIds(members: Member[]): Member[] {
  const taken = new Set<string>();
  return members.map((member) => {
    let member_id = member.member_id;
    for (let copy = 2; taken.has(member_id); copy += 1) member_id = `${member.member_id}.${copy}`;
    taken.add(member_id);
    return { ...member, member_id };
  });
}

/** The members for the named seats and saved council; else the default council; else the offline engine. */
export function resolveMembers(context: Context, { seats, council }: RosterChoice): Member[] {
  const config = readConfig(context, Config);
  const saved = council ?? (seats.length === 0 ? config.default_council : undefined);
  if (saved && !Object.hasOwn(config.councils, saved)) {
    const known = Object.keys(config.councils).join(", ");
    throw invalid(`There is no saved council "${saved}". ${known ? `Use one of: ${known}` : "Add it to config.toml"}.`);
  }
  const names = [...((saved && config.councils[saved]?.seats) || []), ...seats];
  return (names.length > 0 ? names : ["offline"]).flatMap((name) => membersNamed(name, config.seats[name]));
}

/** `resolveMembers`, filled up to the three seats that a Council needs. */
export function resolveRoster(context: Context, choice: RosterChoice): Member[] {
  const named = resolveMembers(context, choice);
  if (named.length < MIN_SEATS) {
    context.warn(`Fewer than ${MIN_SEATS} seats were named, so they were repeated. The votes are not independent.`);
  }
  return withDistinctIds([...named, ...named, ...named].slice(0, Math.max(MIN_SEATS, named.length)));
}
