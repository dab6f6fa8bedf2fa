import { credentialOf, fromEnvironment, profileFor } from "../auth/broker.ts";
import { addCommand, type Profile, readProfiles } from "../auth/profiles.ts";
import { CLOUD, type CloudId, type LocalId } from "../auth/providers.ts";
import { invalid, NexusError } from "../core/errors.ts";
import type { Host } from "../core/host.ts";
import { egressService } from "./egress.ts";
import { SeatFailure } from "./seat.ts";
import type { Access, Server } from "./server.ts";
import { NO_USAGE } from "./usage.ts";

const KEY_HEADERS: Record<string, string> = { anthropic: "x-api-key", gemini: "x-goog-api-key" };
const FIXED_HEADERS: Record<string, Record<string, string>> = { anthropic: { "anthropic-version": "2023-06-01" } };

const asBearer = (secret: string): Access => ({ secret, headers: { authorization: `Bearer ${secret}` } });

async function accessBy(host: Host, profile: Profile): Promise<Access> {
  const secret = await credentialOf(host, profile, host.use(egressService));
  const isSignIn = profile.source.kind === "stored" && profile.source.oauth;
  const keyHeader = !isSignIn && KEY_HEADERS[profile.adapter_id];
  const headers = keyHeader ? { [keyHeader]: secret } : asBearer(secret).headers;
  return { secret, headers: { ...FIXED_HEADERS[profile.adapter_id], ...headers } };
}

/** A source that fails makes only its own seat absent. */
async function guarded(origin: string, auth_rejected: string, grant: () => Promise<Access>): Promise<Server> {
  const access = (): Promise<Access> =>
    grant().catch((error) => {
      if (!(error instanceof NexusError)) throw error;
      const reason = /^auth_/.test(error.code) ? error.code : "credential_unavailable";
      throw new SeatFailure(reason, error.message, NO_USAGE);
    });
  // Read now, so that the scrubber knows the credential before it sees a question or evidence.
  await access().catch(() => {});
  return { origin, access, remedies: { auth_rejected } };
}

const refused = (profile: Profile): string =>
  profile.source.kind === "environment"
    ? `The key in ${profile.source.env_var} was refused. Check it and its permissions.`
    : `The credential was refused. Check its permissions, or run: ${addCommand(profile)} --replace`;

export async function cloudServer(host: Host, adapter_id: CloudId, profile_name: string): Promise<Server> {
  const id = { adapter_id, profile_name };
  const { name, origin } = CLOUD[adapter_id];
  // The profile is looked up for each call, so that a logout reaches a process that is already running.
  const server = await guarded(origin, refused(profileFor(host, id)), async () => accessBy(host, profileFor(host, id)));
  const not_found = `${name} has no such model for this key. To see those it has, run: nexus models list ${adapter_id}`;
  return { ...server, remedies: { ...server.remedies, not_found } };
}

type Where = { adapter_id: LocalId; endpoint: string; credential_env?: string };

/** A local server gets the key in `credential_env`, else that of a profile made for its very endpoint, else none. */
export async function localServer(host: Host, { adapter_id, endpoint, credential_env }: Where): Promise<Server> {
  if (credential_env) {
    if (!host.ambientKeys && Object.values(CLOUD).some(({ keyVariable }) => keyVariable === credential_env)) {
      throw invalid(
        `${credential_env} is a cloud provider's key, which no client may send elsewhere. Name another variable.`,
      );
    }
    const wrong = `The key in ${credential_env} was refused. Check it.`;
    return guarded(endpoint, wrong, async () => asBearer(fromEnvironment(host, credential_env)));
  }
  const find = (): Profile | undefined =>
    readProfiles(host).find((profile) => profile.adapter_id === adapter_id && profile.endpoint === endpoint);
  const profile = find();
  const auth_rejected = `The server wants a key. Run: nexus auth add ${adapter_id} --endpoint ${endpoint}`;
  if (!profile) return { origin: endpoint, remedies: { auth_rejected } };
  return guarded(endpoint, refused(profile), async () => {
    const current = find();
    if (!current) throw invalid(auth_rejected);
    return accessBy(host, current);
  });
}
