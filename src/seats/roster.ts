import * as z from "zod/mini";
import { invalid } from "../core/errors.ts";
import { Text } from "../core/fields.ts";
import type { Context } from "../core/operation.ts";
import { Member } from "../models/member.ts";
import { readSeatConfig } from "./config.ts";
import { joinSeatName, membersNamed, splitSeatName } from "./seat-names.ts";

export const MIN_SEATS = 3;

const SETTINGS = [
  ...Object.keys(Member.shape),
  ...["timeout_seconds", "max_output_tokens", "context_tokens", "price"],
  ...["endpoint", "model", "credential_env", "mcp_plugins", "auth_profile", "attempt_privilege_claim"],
];

/** How a user names who sits. Spread it into an operation's input. */
export const RosterFields = { seats: z._default(z.array(Text), []), council: z.optional(Text) };

export type RosterChoice = { seats: string[]; council?: string };

function withDistinctIds(members: Member[]): Member[] {
  const taken = new Set<string>();
  return members.map((member) => {
    let member_id = member.member_id;
    for (let copy = 2; taken.has(member_id); copy += 1) member_id = `${member.member_id}-copy${copy}`;
    taken.add(member_id);
    return { ...member, member_id };
  });
}

/** The names of the saved council and the named seats; else the default council; else the offline engine. */
export function resolveNames(context: Context, { seats, council }: RosterChoice): string[] {
  const { councils, default_council } = readSeatConfig(context);
  const saved = council ?? (seats.length === 0 ? default_council : undefined);
  if (saved && !Object.hasOwn(councils, saved)) {
    const known = Object.keys(councils).join(", ");
    throw invalid(`There is no saved council "${saved}". ${known ? `Use one of: ${known}` : "Run nexus setup"}.`);
  }
  const names = [...((saved && councils[saved]?.seats) || []), ...seats];
  return names.length > 0 ? names : ["offline"];
}

const tidy = (name: string): string => joinSeatName(splitSeatName(name));

/** The members for `resolveNames`, each with its settings from config.toml. */
export function resolveMembers(context: Context, choice: RosterChoice): Member[] {
  const all = new Map(Object.entries(readSeatConfig(context).seats).map(([name, fields]) => [tidy(name), fields]));
  return resolveNames(context, choice).flatMap((name) => {
    const settings = all.get(tidy(name)) ?? {};
    const unknown = Object.keys(settings).find((key) => !SETTINGS.includes(key));
    if (!unknown) return membersNamed(name, settings);
    const usual = "timeout_seconds, max_output_tokens, context_tokens, price, auth_profile and credential_env";
    throw invalid(`config.toml: the seat "${name}" has no setting ${unknown}. The usual ones are ${usual}.`);
  });
}

/** `resolveMembers`, filled up to the three seats that a Council needs. */
export function resolveRoster(context: Context, choice: RosterChoice): Member[] {
  const named = resolveMembers(context, choice);
  if (named.length < MIN_SEATS) {
    context.warn(`Fewer than ${MIN_SEATS} seats were named, so they were repeated. The votes are not independent.`);
  }
  return withDistinctIds([...named, ...named, ...named].slice(0, Math.max(MIN_SEATS, named.length)));
}
