import { invalid } from "../../core/errors.ts";
import type { Member } from "../../models/member.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import type { Saved } from "./saved.ts";

export type Seating = Saved["roster"];
export type Sitter = Seating[number] & { member: Member };

export interface Roster {
  sitters: Sitter[];
  /** The sitters, repeated up to the size of a Council. */
  members: Member[];
}

/** The seats of a saved council, or of the default one; else the offline engine. */
export async function councilSeating(runtime: Runtime, council?: string): Promise<Seating> {
  // This words the refusal of an unknown name.
  await runtime.call("seats.resolve", { council });
  const { councils, default_council } = await runtime.call("seats.councils", {});
  const seats = councils.find(({ name }) => name === (council ?? default_council))?.seats;
  return (seats?.length ? seats : ["offline"]).map((seat) => ({ seat }));
}

/** One entry for each member: a bare `offline` names three. */
async function singly(runtime: Runtime, entry: Seating[number]): Promise<Seating> {
  const { members } = await runtime.call("seats.resolve", { seats: [entry.seat] });
  return members.length === 1 ? [entry] : members.map(({ member_id }) => ({ seat: member_id }));
}

export async function resolveSeating(runtime: Runtime, given: Seating): Promise<Roster> {
  const named = given.length > 0 ? given : await councilSeating(runtime);
  const seating = (await Promise.all(named.map((entry) => singly(runtime, entry)))).flat();
  const filled = await runtime.call("seats.resolve", { seats: seating.map(({ seat }) => seat), fill: true });
  const members = filled.members.map((member, index) => ({
    ...member,
    member_id: seating[index]?.nick ?? member.member_id,
  }));
  if (new Set(members.map(({ member_id }) => member_id.toLowerCase())).size < members.length)
    throw invalid("Two seats would share a nick. Choose another.");
  return { members, sitters: seating.map((entry, index) => ({ ...entry, member: members[index] as Member })) };
}

export const nickOf = ({ member }: Sitter): string => member.member_id;

/** The sitter with this nick or seat name, or the only one whose nick holds it. */
export function sitterNamed({ sitters }: Roster, name: string): Sitter {
  const wanted = name.toLowerCase();
  const near = sitters.filter((sitter) => nickOf(sitter).toLowerCase().includes(wanted));
  const found =
    sitters.find((sitter) => nickOf(sitter).toLowerCase() === wanted) ??
    sitters.find(({ seat }) => seat === name) ??
    (near.length === 1 ? near[0] : undefined);
  if (found) return found;
  throw invalid(`"${name}" names no one seat. Choose from: ${sitters.map(nickOf).join(", ")}.`);
}
