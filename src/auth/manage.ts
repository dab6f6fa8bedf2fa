import { basename } from "node:path";
import * as z from "zod/mini";
import { invalid } from "../core/errors.ts";
import { parseFields } from "../core/fields.ts";
import type { Host } from "../core/host.ts";
import { isSecretShaped } from "../scrubber/scrub.ts";
import { cleanCredential } from "./broker.ts";
import { screenCommand } from "./helper.ts";
import {
  findProfile,
  type Issuer,
  idOf,
  Name,
  type Profile,
  type ProfileId,
  requireProfile,
  Variable,
  withAuthLock,
  writeProfile,
} from "./profiles.ts";
import { CLOUD_IDS, LOCAL, takesCredential } from "./providers.ts";
import { removeSecret, type Secret, storeSecret } from "./vault.ts";

/** Where a new profile's credential comes from. */
export type Origin =
  | { flow: "api_key" | "browser_pkce" | "device_code"; secret: Secret; oauth?: Issuer }
  | { flow: "environment"; variable: string }
  | { flow: "external_command"; command: string[]; variables: string[] };

export interface NewProfile extends ProfileId {
  endpoint?: string;
  replace?: boolean;
  /** Keep a secret in a file even where there is a keyring. */
  inFile?: boolean;
}

export const METHOD_OF_FLOW = {
  api_key: "api_credential",
  environment: "external_secret",
  external_command: "external_secret",
  browser_pkce: "oauth",
  device_code: "oauth",
};

function shownSource(source: Profile["source"]) {
  if (source.kind === "environment") return source;
  if (source.kind === "stored") return { kind: source.kind, backend: source.backend };
  const { kind, command, environment_variables } = source;
  return { kind, executable: basename(command[0] ?? ""), environment_variables };
}

/** A profile as clients see it: with no handle, path or argument. */
export const shownProfile = (profile: Profile) => ({
  profile_id: idOf(profile),
  ...profile,
  auth_method: METHOD_OF_FLOW[profile.auth_flow],
  source: shownSource(profile.source),
});

/** Refuses what `addProfile` would, so that nobody types a key or signs in for nothing. */
export function checkAddable(host: Host, wanted: NewProfile): void {
  if (!takesCredential(wanted.adapter_id)) {
    const known = [...CLOUD_IDS, ...Object.keys(LOCAL)].filter(takesCredential).join(", ");
    throw invalid(`"${wanted.adapter_id}" takes no credential. Name one of: ${known}.`);
  }
  parseFields(Name, wanted.profile_name, { subject: "The profile's name" });
  if (isSecretShaped(wanted.profile_name)) throw invalid("The profile's name looks like a key. Choose another.");
  if (!wanted.replace && findProfile(host, wanted)) {
    throw invalid(`The profile ${idOf(wanted)} exists. Add --replace, or name another with --profile.`);
  }
}

const VariableName = Variable.check(
  z.refine((name) => !isSecretShaped(name), "must be a variable's name, not its value"),
);

async function sourceFor(host: Host, origin: Origin, tryKeyring: boolean): Promise<Profile["source"]> {
  if (origin.flow === "environment") {
    return { kind: "environment", env_var: parseFields(VariableName, origin.variable, { subject: "--env" }) };
  }
  if (origin.flow === "external_command") {
    screenCommand(origin.command);
    const environment_variables = parseFields(z.array(VariableName), origin.variables, { subject: "--helper-env" });
    return { kind: "external_command", command: origin.command, environment_variables };
  }
  const secret = { ...origin.secret, access_token: cleanCredential(origin.secret.access_token) };
  return { ...(await storeSecret(host, secret, tryKeyring)), oauth: origin.oauth };
}

/** Deliberately no operation: a credential enters only at the command line. */
export function addProfile(host: Host, wanted: NewProfile, origin: Origin) {
  return withAuthLock(host, async () => {
    checkAddable(host, wanted);
    const { adapter_id, profile_name, endpoint, inFile } = wanted;
    const old = findProfile(host, wanted);
    const source = await sourceFor(host, origin, !inFile);
    const updated_at = Math.floor(Date.now() / 1000);
    const times = { created_at: old?.created_at ?? updated_at, updated_at };
    const profile = { adapter_id, profile_name, auth_flow: origin.flow, source, endpoint, ...times };
    await writeProfile(host, profile, profile);

    const warnings: string[] = [];
    if (!inFile && source.kind === "stored" && source.backend === "private_file") {
      warnings.push("No system keyring could be used, so the secret is in a file that only you can read.");
    }
    if (source.kind === "environment" && !host.env[source.env_var]) {
      warnings.push(`${source.env_var} is not set now. Export it before you use this profile.`);
    }
    if (old?.source.kind === "stored") {
      await removeSecret(host, old.source).catch(() => warnings.push("The old secret is still in the system keyring."));
    }
    return { status: "ok", profile: shownProfile(profile), replaced: old !== undefined, warnings };
  });
}

/** Gives whether a stored secret went with it. */
export function removeProfile(host: Host, id: ProfileId): Promise<boolean> {
  requireProfile(host, id);
  return withAuthLock(host, async () => {
    const { source } = requireProfile(host, id);
    // The secret first: a profile without one can be removed again, but nothing would point to a secret left behind.
    if (source.kind === "stored") await removeSecret(host, source);
    await writeProfile(host, id, undefined);
    return source.kind === "stored";
  });
}
