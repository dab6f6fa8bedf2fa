import { isCloud } from "../auth/providers.ts";
import { invalid } from "../core/errors.ts";
import type { Host } from "../core/host.ts";
import type { JsonObject } from "../core/json.ts";
import type { Member } from "../models/member.ts";
import type { Seat } from "../models/seat.ts";
import { scrubJson } from "../scrubber/scrub-json.ts";
import { ADAPTERS, adapterIds } from "./adapters.ts";

/** Seats a member. Only Ollama is contacted now, to learn whether it forwards the model to the cloud. */
export async function openSeat(host: Host, member: Member): Promise<Seat> {
  // Refused rather than scrubbed: a changed id would name somebody else.
  if (scrubJson(member as JsonObject).summary.changed) {
    throw invalid("A member's id or settings hold a secret. Give the name of a variable or profile in its place.");
  }
  const load = ADAPTERS.get(member.adapter_id);
  if (!load) throw invalid(`There is no adapter "${member.adapter_id}". Use one of: ${adapterIds().join(", ")}.`);
  return (await load())(member, host);
}

/** A seat that another machine will answer for: it has its price and window, but needs no credential here. */
export async function openDistantSeat(host: Host, member: Member): Promise<Omit<Seat, "reply">> {
  if (!isCloud(member.adapter_id)) return openSeat(host, member);
  const terms = await (await import("../models/adapters/cloud.ts")).cloudTerms(member);
  const window = terms.member.context_tokens ?? terms.tabledWindow;
  return { member: terms.member, kind: "model", remote: true, price: terms.price, window: async () => window };
}
