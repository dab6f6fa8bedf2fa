import { isCloud } from "../auth/providers.ts";
import { invalid } from "../core/errors.ts";
import { parseFields } from "../core/fields.ts";
import { Member } from "../models/member.ts";
import { asOrigin } from "../models/origins.ts";
import { METHOD_NAMES } from "../offline/method-names.ts";
import { ADAPTERS, adapterIds } from "./adapters.ts";

const SEAT_NAME =
  /^(?<adapter>[^:@]*)(?::(?<model>.*?))?(?:@(?<endpoint>https?:\/\/.*|(?:localhost|[\d.]+|\[::1\]):\d+.*))?$/is;

/** Longer than a raw member's default: a model that thinks, on a laptop, takes minutes. */
const PATIENCE_SECONDS = 600;

export type SeatName = { adapter_id: string; model?: string; endpoint?: string };

/** The parts of `adapter:model[@endpoint]`, unchecked. */
export function splitSeatName(name: string): SeatName {
  const { adapter = "", model, endpoint } = SEAT_NAME.exec(name.trim())?.groups ?? {};
  return { adapter_id: adapter.trim().toLowerCase(), model: model?.trim(), endpoint: endpoint && asOrigin(endpoint) };
}

export const joinSeatName = ({ adapter_id, model, endpoint }: SeatName): string =>
  `${adapter_id}${model ? `:${model}` : ""}${endpoint ? `@${endpoint}` : ""}`;

const asId = (text: string, others: RegExp): string =>
  text
    .replace(others, "-")
    .replace(/^[^A-Za-z0-9]+/, "")
    .slice(0, 120) || "seat";

/** The members that `adapter:model[@endpoint]` names: one, or all three methods for a bare `offline`. */
export function membersNamed(name: string, settings: object = {}): Member[] {
  const { adapter_id, model, endpoint } = splitSeatName(name);
  if (!ADAPTERS.has(adapter_id)) {
    throw invalid(`"${name}" is not a seat. Write adapter:model, where adapter is one of: ${adapterIds().join(", ")}.`);
  }
  const member = (id: string, fields: object): Member => {
    const ids = { member_id: asId(id, /[^\w.:-]/g), model_id: asId(id, /[^\w.:/-]/g) };
    return parseFields(Member, { ...ids, ...fields, ...settings, adapter_id }, { subject: name });
  };
  if (adapter_id === "offline")
    return (model ? [model] : METHOD_NAMES).map((method) => member(`offline:${method}`, { method }));
  if (adapter_id === "mock") return [member(`mock:${model || "balanced"}`, { profile: model || "balanced" })];
  if (!model) {
    throw invalid(
      `"${name}" names no model. Write ${adapter_id}:MODEL; to see which, run: nexus models list ${adapter_id}`,
    );
  }
  if (isCloud(adapter_id)) {
    if (endpoint)
      throw invalid(
        `${adapter_id} has a fixed address. Drop the @ part, or use openai_local for a server of your own.`,
      );
    return [member(model, { model_id: model })];
  }
  const named = adapter_id === "anythingllm_local" ? { workspace: model } : { model };
  return [member(model, { ...named, timeout_seconds: PATIENCE_SECONDS, ...(endpoint && { endpoint }) })];
}
