import { readProfiles } from "../auth/profiles.ts";
import { CLOUD, CLOUD_IDS, isLocal, LOCAL } from "../auth/providers.ts";
import { invalid, toNexusError } from "../core/errors.ts";
import type { Host } from "../core/host.ts";
import type { Context } from "../core/operation.ts";
import type { Listed } from "../models/catalogs.ts";
import { endpointOf, listModels } from "../models/list-models.ts";
import { SeatFailure } from "../models/seat.ts";
import { MIN_SEATS } from "./roster.ts";
import { joinSeatName, splitSeatName } from "./seat-names.ts";

/** Ollama, LM Studio, llama.cpp at its newer and its older port, and vLLM. */
export const USUAL_SERVERS = [
  "ollama",
  "lmstudio_local",
  "openai_local@127.0.0.1:9931",
  "openai_local@127.0.0.1:8080",
  "openai_local",
];

const LOOK_SECONDS = 2;

/** Which keys exist, and never what they are. No provider is contacted. */
export function keysPresent(host: Host) {
  const profiles = readProfiles(host);
  return CLOUD_IDS.map((adapter_id) => ({
    adapter_id,
    provider_name: CLOUD[adapter_id].name,
    variable: CLOUD[adapter_id].keyVariable,
    in_environment: Boolean(host.env[CLOUD[adapter_id].keyVariable]?.trim()),
    profiles: profiles.filter((each) => each.adapter_id === adapter_id).map(({ profile_name }) => profile_name),
  }));
}

/** Each model with the name that seats it. */
export function withSeatNames(adapter_id: string, endpoint: string | undefined, models: Listed[]) {
  const isUsual = isLocal(adapter_id) && endpoint === endpointOf(adapter_id, undefined);
  const where = { adapter_id, endpoint: isUsual ? undefined : endpoint };
  return models.map((model) => ({ ...model, seat: joinSeatName({ ...where, model: model.id }) }));
}

/** Asks a loopback server, written `adapter[@endpoint]`, for its models. `problem` says why there are none. */
export async function lookAt(context: Context, server: string) {
  const { adapter_id, endpoint: given } = splitSeatName(server);
  if (!isLocal(adapter_id)) {
    throw invalid(
      `"${server}" is no local server. Write adapter@endpoint, with one of: ${Object.keys(LOCAL).join(", ")}.`,
    );
  }
  const endpoint = endpointOf(adapter_id, given);
  const where = { adapter_id, provider_name: LOCAL[adapter_id].name, endpoint };
  try {
    const models = withSeatNames(adapter_id, endpoint, await listModels(context, where, LOOK_SECONDS));
    const remedy = adapter_id === "ollama" ? "Get one with: ollama pull MODEL" : "Load one.";
    return { ...where, found: true, models, problem: models.length > 0 ? null : `It has no chat model yet. ${remedy}` };
  } catch (error) {
    context.signal.throwIfAborted();
    const found = error instanceof SeatFailure && error.reason === "auth_rejected";
    return { ...where, found, models: [], problem: toNexusError(error).message };
  }
}

/** Up to three models that keep everything on this machine: the largest, taken from different families first. */
export function suggestSeats(models: (Listed & { seat: string })[]): string[] {
  const family = ({ id }: Listed): string | undefined => /[a-z]+/i.exec(id.split("/").at(-1) ?? "")?.[0].toLowerCase();
  const local = models.filter(({ forwarded }) => !forwarded).sort((a, b) => (b.size_bytes ?? 0) - (a.size_bytes ?? 0));
  const firsts = local.filter((model) => local.find((other) => family(other) === family(model)) === model);
  return [...new Set([...firsts, ...local])].slice(0, MIN_SEATS).map(({ seat }) => seat);
}
