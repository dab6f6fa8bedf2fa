import * as z from "zod/mini";
import { Variable } from "../../auth/profiles.ts";
import { LOCAL, type LocalId } from "../../auth/providers.ts";
import { Text } from "../../core/fields.ts";
import { liveFields } from "../member.ts";
import { Endpoint } from "../origins.ts";

const PluginId = z.string().check(z.regex(/^mcp\/[\w.-]{1,128}$/, 'must be "mcp/" and a name'));

const Plugin = z.pipe(
  z.transform((plugin: string | { id: string }) => (typeof plugin === "string" ? { id: plugin } : plugin)),
  z.strictObject({ id: PluginId, allowed_tools: z._default(z.array(Text), []) }),
);

const Plugins = z.array(Plugin).check(
  z.maxLength(16),
  z.refine((plugins) => new Set(plugins.map(({ id }) => id)).size === plugins.length, "must name each plugin once"),
);

const backend = <Id extends LocalId>(id: Id) => ({
  ...liveFields(180, 1800),
  adapter_id: z.literal(id),
  endpoint: Endpoint(LOCAL[id].port),
  credential_env: z.optional(Variable),
  mcp_plugins: z._default(z.array(Plugin).check(z.maxLength(0, "must be empty for this adapter")), []),
});

/**
 * The fields of each `*_local` adapter, closed and with their defaults. A member adds `Member`'s fields, and may leave
 * `model` to its `model_id`.
 */
export const LOCAL_BACKENDS = {
  anythingllm_local: z.strictObject({ ...backend("anythingllm_local"), workspace: Text }),
  lmstudio_local: z
    .strictObject({ ...backend("lmstudio_local"), model: Text, mcp_plugins: z._default(Plugins, []) })
    .check(
      z.refine(
        ({ mcp_plugins, credential_env }) => mcp_plugins.length === 0 || credential_env !== undefined,
        "has mcp_plugins, which need credential_env. Name the variable that holds LM Studio's token",
      ),
    ),
  openai_local: z.strictObject({ ...backend("openai_local"), model: Text }),
};
