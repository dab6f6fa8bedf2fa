import { invalid, NexusError } from "../core/errors.ts";
import { type Host, service } from "../core/host.ts";
import { protect } from "../scrubber/scrub.ts";
import type { Transport } from "./oauth/transport.ts";
import { addCommand, findProfile, idOf, type Profile, type ProfileId, type Stored, withAuthLock } from "./profiles.ts";
import { CLOUD, isCloud } from "./providers.ts";
import { readSecret, type Secret, writeSecret } from "./vault.ts";

/** How long a secret is reused before its source is asked again; a failure is remembered only briefly. */
const REUSE_SECONDS = { secret: 300, failure: 5 };
/** A token this near its end may not last until the provider reads it. */
const MARGIN_SECONDS = 30;

const now = (): number => Date.now() / 1000;

const brokerService = service(
  () => ({ held: new Map<string, { until: number; token: Promise<string> }>(), closed: new AbortController() }),
  ({ closed }) => closed.abort(),
);

/** A credential as it goes into a header. From here on, the scrubber removes it from every text. */
export function cleanCredential(value: string): string {
  const credential = value.trim();
  protect(credential);
  if (/^[!-~]{1,16384}$/.test(credential)) return credential;
  const cause = "The credential is empty, or holds spaces or characters that no key has.";
  throw new NexusError("auth_invalid", `${cause} Copy it again.`);
}

export function fromEnvironment({ env }: Host, variable: string): string {
  const value = env[variable];
  if (value?.trim()) return cleanCredential(value);
  throw new NexusError("credential_unavailable", `${variable} is not set. Export the key in it.`);
}

/** The profile that a cloud seat uses. On the command line, the provider's usual variable stands in for a default one. */
export function profileFor(host: Host, id: ProfileId): Profile {
  const saved = findProfile(host, id);
  if (saved) return saved;
  const mayBorrow = host.ambientKeys && id.profile_name === "default";
  const env_var = mayBorrow && isCloud(id.adapter_id) ? CLOUD[id.adapter_id].keyVariable : undefined;
  if (env_var && host.env[env_var]?.trim()) {
    return { ...id, auth_flow: "environment", source: { kind: "environment", env_var }, created_at: 0, updated_at: 0 };
  }
  throw invalid(`There is no key for ${idOf(id)}. ${env_var ? `Set ${env_var}, or run` : "Run"}: ${addCommand(id)}`);
}

async function fromVault(host: Host, profile: Profile, stored: Stored, transport: Transport): Promise<Secret> {
  const again = `Run: ${addCommand(profile)} --replace`;
  const read = async (): Promise<Secret> => {
    const secret = await readSecret(host, stored);
    if (secret) return secret;
    throw new NexusError("credential_unavailable", `The secret of ${idOf(profile)} is gone. ${again}`);
  };
  const isFresh = ({ expires_at = Number.POSITIVE_INFINITY }: Secret): boolean => expires_at > now() + MARGIN_SECONDS;
  const first = await read();
  if (isFresh(first)) return first;
  return withAuthLock(host, async () => {
    // A refresh token works once, and another process may just have used it.
    const secret = await read();
    if (secret.access_token !== first.access_token || isFresh(secret)) return secret;
    const { refresh_token } = secret;
    if (!stored.oauth || !refresh_token) {
      throw new NexusError("credential_unavailable", `The sign-in of ${idOf(profile)} has run out. ${again}`);
    }
    const { refresh } = await import("./oauth/client.ts");
    const renewed = await refresh(stored.oauth, refresh_token, transport, again);
    await writeSecret(host, stored, renewed);
    return renewed;
  });
}

/** A profile's credential. Seats that ask together share one run of its helper, or one refresh. */
export async function credentialOf(host: Host, profile: Profile, transport: Transport): Promise<string> {
  const { source } = profile;
  if (source.kind === "environment") return fromEnvironment(host, source.env_var);
  const { held, closed } = host.use(brokerService);
  const key = JSON.stringify(profile);
  const known = held.get(key);
  if (known && known.until > now()) return known.token;

  const asked =
    source.kind === "stored"
      ? fromVault(host, profile, source, transport)
      : import("./helper.ts").then(({ runHelper }) => runHelper(source, profile, host.env, closed.signal));
  const entry = {
    until: Number.POSITIVE_INFINITY,
    token: asked.then(({ access_token }) => cleanCredential(access_token)),
  };
  held.set(key, entry);
  asked.then(
    ({ expires_at = Number.POSITIVE_INFINITY }) => {
      entry.until = Math.min(now() + REUSE_SECONDS.secret, expires_at - MARGIN_SECONDS);
    },
    () => {
      entry.until = now() + REUSE_SECONDS.failure;
    },
  );
  return entry.token;
}
