import { isCloud, isLocal, LOCAL, type LocalId } from "../auth/providers.ts";
import { invalid } from "../core/errors.ts";
import { parseFields } from "../core/fields.ts";
import type { Context } from "../core/operation.ts";
import { harmless } from "../core/text.ts";
import { isSecretShaped } from "../scrubber/scrub.ts";
import { cloudServer, localServer } from "./access.ts";
import {
  type Catalog,
  type Listed,
  lmStudioCatalog,
  ollamaCatalog,
  openAiCatalog,
  workspaceCatalog,
} from "./catalogs.ts";
import { Endpoint } from "./origins.ts";
import { callServer, type Server } from "./server.ts";
import { VENDORS } from "./vendors.ts";

export type Place = { adapter_id: string; profile_name?: string; endpoint?: string; credential_env?: string };

const LOCAL_CATALOGS: Record<LocalId, Catalog> = {
  anythingllm_local: workspaceCatalog,
  lmstudio_local: lmStudioCatalog,
  ollama: ollamaCatalog,
  openai_local: openAiCatalog(),
};

export const endpointOf = (adapterId: LocalId, given: string | undefined): string =>
  parseFields(Endpoint(LOCAL[adapterId].port), given, { subject: "endpoint" });

async function reach(context: Context, place: Place): Promise<[Server, Catalog]> {
  const { adapter_id, profile_name = "default", credential_env } = place;
  if (isLocal(adapter_id)) {
    const endpoint = endpointOf(adapter_id, place.endpoint);
    const isOllama = adapter_id === "ollama";
    const server = isOllama
      ? { origin: endpoint }
      : await localServer(context, { adapter_id, endpoint, credential_env });
    return [server, LOCAL_CATALOGS[adapter_id]];
  }
  if (!isCloud(adapter_id)) {
    const known = [...Object.keys(VENDORS), ...Object.keys(LOCAL)].sort().join(", ");
    throw invalid(`"${adapter_id}" has no list of models. Name one of: ${known}.`);
  }
  if (place.endpoint || credential_env)
    throw invalid(`${adapter_id} has a fixed address and uses a profile. Name only that.`);
  return [await cloudServer(context, adapter_id, profile_name), VENDORS[adapter_id].catalog];
}

/** The models that a provider or a local server offers now, sorted by id. */
export async function listModels(context: Context, place: Place, seconds: number): Promise<Listed[]> {
  const [server, catalog] = await reach(context, place);
  const remedies = {
    ...server.remedies,
    not_found: "The server has no list of models there. Check the adapter and endpoint.",
  };
  const models = await callServer(context, { ...server, remedies }, seconds, context.signal, catalog);
  return models.filter(({ id }) => id === harmless(id) && !isSecretShaped(id)).sort((a, b) => (a.id < b.id ? -1 : 1));
}
