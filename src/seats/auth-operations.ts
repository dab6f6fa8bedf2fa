import * as z from "zod/mini";
import { credentialOf } from "../auth/broker.ts";
import { METHOD_OF_FLOW, removeProfile, shownProfile } from "../auth/manage.ts";
import { readDescriptors } from "../auth/oauth/descriptor.ts";
import { AUTH_SCHEMA, addCommand, findProfile, Name, ProfileName, readProfiles } from "../auth/profiles.ts";
import { CLOUD, isCloud, isLocal, LOCAL, takesCredential } from "../auth/providers.ts";
import { toNexusError } from "../core/errors.ts";
import { operation } from "../core/operation.ts";
import { egressService } from "../models/egress.ts";
import { listModels } from "../models/list-models.ts";
import { SeatFailure } from "../models/seat.ts";
import { adapterIds } from "./adapters.ts";
import { keysPresent } from "./discover.ts";

const TEST_SECONDS = 30;

const ProfileFields = z.object({ adapter_id: z.enum(adapterIds()), profile_name: ProfileName });

function describe(adapter_id: string, hasSignIn: boolean) {
  const signIn = hasSignIn ? (["browser_pkce", "device_code"] as const) : [];
  const flows = takesCredential(adapter_id) ? (["api_key", "environment", "external_command", ...signIn] as const) : [];
  const cloud = isCloud(adapter_id) ? CLOUD[adapter_id] : undefined;
  return {
    adapter_id,
    provider_name: cloud?.name ?? (isLocal(adapter_id) ? LOCAL[adapter_id].name : "NEXUS"),
    local_or_remote: cloud ? "remote" : "local",
    auth_methods: [...(cloud ? [] : ["no_auth_required"]), ...new Set(flows.map((flow) => METHOD_OF_FLOW[flow]))],
    auth_flows: flows,
    implementation_status: "available",
    setup_url: cloud?.setupUrl,
  };
}

export const adapters = operation({
  name: "auth.adapters",
  summary: "List the adapters, and how each takes a credential.",
  input: z.object({}),
  run(_, context) {
    const descriptors = readDescriptors(context);
    return { schema_version: AUTH_SCHEMA, adapters: adapterIds().map((id) => describe(id, descriptors.has(id))) };
  },
});

export const list = operation({
  name: "auth.list",
  summary: "List the credential profiles, without their secrets.",
  input: z.object({}),
  run: (_, context) => ({ schema_version: AUTH_SCHEMA, profiles: readProfiles(context).map(shownProfile) }),
});

export const keys = operation({
  name: "auth.keys",
  summary: "Say which cloud providers have a profile, or a key in the environment. No key is read out or used.",
  input: z.object({}),
  run: (_, context) => ({ keys: keysPresent(context) }),
});

export const test = operation({
  name: "auth.test",
  summary: "Try a profile's credential, by listing the provider's models with it.",
  input: ProfileFields,
  async run(id, context) {
    const { adapter_id } = id;
    const outcome = (status: "ready" | "unavailable", credential: string, code: string, message: string) => ({
      ...id,
      status,
      credential,
      code,
      message,
      remote_verified: code === `${adapter_id}_healthy`,
    });
    const profile = findProfile(context, id);
    if (!profile && !isCloud(adapter_id) && id.profile_name === "default") {
      return outcome("ready", "not_required", "provider_test_not_registered", "It needs no credential.");
    }
    if (!profile) {
      return outcome(
        "unavailable",
        "profile_missing",
        "profile_missing",
        `There is no such profile. Run: ${addCommand(id)}`,
      );
    }
    try {
      await credentialOf(context, profile, context.use(egressService));
    } catch (error) {
      const { code, message } = toNexusError(error);
      return outcome("unavailable", "unavailable", code.startsWith("auth_") ? code : "credential_unavailable", message);
    }
    try {
      await listModels(context, { ...id, endpoint: profile.endpoint }, TEST_SECONDS);
      return outcome("ready", "available", `${adapter_id}_healthy`, "The credential works.");
    } catch (error) {
      if (!(error instanceof SeatFailure)) throw error;
      const code = `${adapter_id}_${error.reason === "auth_rejected" ? "auth_rejected" : "unavailable"}`;
      return outcome("unavailable", "available", code, error.message);
    }
  },
});

export const logout = operation({
  name: "auth.logout",
  summary: "Remove a profile, and its secret if one is stored.",
  input: z.object({ adapter_id: Name, profile_name: ProfileName }),
  run: async (id, context) => ({ ...id, credential_removed: await removeProfile(context, id) }),
});
