import { join } from "node:path";
import * as z from "zod/mini";
import { invalid, NexusError } from "../core/errors.ts";
import type { Host } from "../core/host.ts";
import { readPrivate, writePrivate } from "./private-files.ts";

export const AUTH_SCHEMA = "nexus-auth/1";

export const Name = z
  .string()
  .check(z.regex(/^[a-z][a-z0-9_-]{0,63}$/, "must be up to 64 small letters, digits, _ and -, starting with a letter"));

export const ProfileName = z._default(Name, "default");

export const Variable = z.string().check(z.regex(/^[A-Za-z_]\w{0,127}$/, "must be the name of a variable"));

/** Kept with the profile, so that no later change to config.toml can send its refresh token elsewhere. */
const Issuer = z.strictObject({
  client_id: z.string(),
  issuer: z.string(),
  token_endpoint: z.string(),
  id_token_signing_alg_values_supported: z.optional(z.array(z.string())),
});

const Stored = z.strictObject({
  kind: z.literal("stored"),
  backend: z.enum(["os_keyring", "private_file"]),
  handle: z.uuid(),
  oauth: z.optional(Issuer),
});

const Helper = z.strictObject({
  kind: z.literal("external_command"),
  command: z.array(z.string()),
  environment_variables: z.array(Variable),
});

const Profile = z.strictObject({
  adapter_id: Name,
  profile_name: Name,
  auth_flow: z.enum(["api_key", "environment", "external_command", "browser_pkce", "device_code"]),
  source: z.union([z.strictObject({ kind: z.literal("environment"), env_var: Variable }), Stored, Helper]),
  /** For a local server: the one origin that gets this credential. */
  endpoint: z.optional(z.string()),
  created_at: z.number(),
  updated_at: z.number(),
});

export type Issuer = z.output<typeof Issuer>;
export type Stored = z.output<typeof Stored>;
export type Helper = z.output<typeof Helper>;
export type Profile = z.output<typeof Profile>;
export type ProfileId = Pick<Profile, "adapter_id" | "profile_name">;

export const idOf = ({ adapter_id, profile_name }: ProfileId): string => `${adapter_id}:${profile_name}`;

const Profiles = z
  .strictObject({ schema_version: z.literal(AUTH_SCHEMA), profiles: z.array(Profile) })
  .check(z.refine(({ profiles }) => new Set(profiles.map(idOf)).size === profiles.length));

const fileOf = ({ roots }: Host): string => join(roots.auth, "profiles.json");

export const readProfiles = (host: Host): Profile[] => readPrivate(fileOf(host), Profiles)?.profiles ?? [];

export const findProfile = (host: Host, id: ProfileId): Profile | undefined =>
  readProfiles(host).find((profile) => idOf(profile) === idOf(id));

/** The command that makes a profile. */
export const addCommand = ({ adapter_id, profile_name }: ProfileId): string =>
  `nexus auth add ${adapter_id}${profile_name === "default" ? "" : ` --profile ${profile_name}`}`;

export function requireProfile(host: Host, id: ProfileId): Profile {
  const profile = findProfile(host, id);
  if (!profile) throw invalid(`There is no profile ${idOf(id)}. nexus auth list shows those there are.`);
  return profile;
}

/** Puts a profile in place of the one with its id, or removes that. Hold the lock. */
export function writeProfile(host: Host, id: ProfileId, profile: Profile | undefined): Promise<void> {
  const others = readProfiles(host).filter((other) => idOf(other) !== idOf(id));
  const profiles = others.concat(profile ?? []).sort((a, b) => (idOf(a) < idOf(b) ? -1 : 1));
  return writePrivate(fileOf(host), { schema_version: AUTH_SCHEMA, profiles });
}

const LOCK_WAIT_MS = 90_000;

/** One process at a time changes profiles or spends a refresh token. */
export async function withAuthLock<Result>(host: Host, work: () => Promise<Result>): Promise<Result> {
  const { withLock } = await import("../store/lock.ts");
  // Taking the lock tightens the folder, which would hide that it had been open.
  readProfiles(host);
  const late = AbortSignal.timeout(LOCK_WAIT_MS);
  return withLock(join(host.roots.auth, "lock"), late, work).catch((error) => {
    if (!late.aborted || error.cause !== late.reason) throw error;
    throw new NexusError("auth_timeout", "Another process is changing the credentials. Let it finish and try again.");
  });
}
