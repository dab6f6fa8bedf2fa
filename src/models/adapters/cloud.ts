import * as z from "zod/mini";
import { ProfileName } from "../../auth/profiles.ts";
import { CLOUD_IDS } from "../../auth/providers.ts";
import { parseFields } from "../../core/fields.ts";
import { cloudServer } from "../access.ts";
import { liveSeat } from "../live-seat.ts";
import { liveFields, Member } from "../member.ts";
import { ownPrice } from "../price.ts";
import { lookUpModel } from "../price-table.ts";
import type { Adapter } from "../seat.ts";
import { probe } from "../server.ts";
import { VENDORS } from "../vendors.ts";

/** Closed, so that no request can name an endpoint, a header or a key. */
const CloudMember = z.strictObject({
  ...Member.shape,
  ...liveFields(600, 3600),
  adapter_id: z.enum(CLOUD_IDS),
  auth_profile: ProfileName,
});

/** A window that the table gives is shared with the output, of which some models set a third aside. */
const INPUT_SHARE = 2 / 3;

/** All that is known of a cloud member without its credential. */
export async function cloudTerms(given: Member) {
  const member = parseFields(CloudMember, given, { subject: given.member_id });
  const vendor = VENDORS[member.adapter_id];
  const model = member.adapter_id === "gemini" ? member.model_id.replace(/^models\//, "") : member.model_id;
  const known = await lookUpModel(vendor.pricedAs, model);
  const outputCap = member.max_output_tokens ?? vendor.outputCap;
  const price = { cost: ownPrice(member)?.cost ?? known.cost, outputCap, uncappedTokens: vendor.uncappedTokens };
  return { member, vendor, model, price, tabledWindow: known.window && Math.floor(INPUT_SHARE * known.window) };
}

export const cloud: Adapter = async (given, host) => {
  const { member, vendor, model, price, tabledWindow } = await cloudTerms(given);
  const server = await cloudServer(host, member.adapter_id, member.auth_profile);

  async function window(): Promise<number | undefined> {
    if (member.context_tokens) return member.context_tokens;
    const catalog = vendor.listsWindows ? await probe(host, server, member.auth_profile, vendor.catalog) : undefined;
    const listed = catalog?.find(({ id }) => id === model)?.context_tokens;
    return listed ? Math.floor(Math.max(listed - price.outputCap, INPUT_SHARE * listed)) : tabledWindow;
  }

  return liveSeat(host, { member, server, wire: vendor.wire(model), window, remote: true, price });
};
