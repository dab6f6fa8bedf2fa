import { invalid } from "../core/errors.ts";
import { parseFields } from "../core/fields.ts";
import { Member } from "../models/member.ts";
import { METHOD_NAMES } from "../offline/method-names.ts";
import { ADAPTERS, adapterIds } from "./adapters.ts";

const SEAT_NAME =
  /^(?<adapter>[^:@]*)(?::(?<model>.*?))?(?:@(?<endpoint>https?:\/\/.*|(?:localhost|[\d.]+|\[::1\]):\d+.*))?$/is;

/** Longer than a raw member's default: a model that thinks, on a laptop, takes minutes. */
const PATIENCE_SECONDS = 600;

const asId = (text: string, others: RegExp): string =>
  text
    .replace(others, "-")
    .replace(/^[^A-Za-z0-9]+/, "")
    .slice(0, 120) || "seat";

/** The members that `adapter:model[@endpoint]` names: one, or all three methods for a bare `offline`. */
export function membersNamed(name: string, settings: object = {}): Member[] {
  const { adapter = "", model, endpoint } = SEAT_NAME.exec(name.trim())?.groups ?? {};
  const adapter_id = adapter.toLowerCase();
  if (!ADAPTERS.has(adapter_id)) {
    throw invalid(`"${name}" is not a seat. Write adapter:model, where adapter is one of: ${adapterIds().join(", ")}.`);
  }
  const member = (id: string, fields: object): Member => {
    const ids = { member_id: asId(id, /[^\w.:-]/g), model_id: asId(id, /[^\w.:/-]/g), adapter_id };
    return parseFields(Member, { ...ids, ...fields, ...settings }, { subject: name });
  };
  if (adapter_id === "offline")
    return (model ? [model] : METHOD_NAMES).map((method) => member(`offline:${method}`, { method }));
  if (adapter_id === "mock") return [member(`mock:${model || "balanced"}`, { profile: model || "balanced" })];
  if (!model) throw invalid(`"${name}" names no model. Write ${adapter_id}:MODEL.`);
  const origin = endpoint?.replace(/^(?!https?:)/i, "http://").replace(/(?:\/v1)?\/?$/, "");
  const named = adapter_id === "anythingllm_local" ? { workspace: model } : { model };
  return [member(model, { ...named, timeout_seconds: PATIENCE_SECONDS, ...(origin && { endpoint: origin }) })];
}
