import * as z from "zod/mini";
import { readConfig } from "../core/config.ts";
import { Amount, Integer, Text } from "../core/fields.ts";
import type { Host } from "../core/host.ts";

const Texts = z._default(z.array(Text), []);

/** A bare host means HTTPS. */
const Origin = z.string().check(
  z.overwrite((host: string) => (host.includes("://") ? host : `https://${host}`)),
  z.refine((url) => URL.canParse(url), "must be a host, such as example.org"),
);

const Sandbox = z.strictObject({
  seconds: z._default(Amount(0.1, 86_400), 60),
  cpu_seconds: z._default(Integer(1, 86_400), 30),
  memory_mb: z._default(Integer(16, 1_000_000), 1024),
  file_mb: z._default(Integer(1, 1_000_000), 64),
  processes: z._default(Integer(8, 100_000), 256),
  descriptors: z._default(Integer(16, 100_000), 256),
  read_paths: z._default(z.array(z.string().check(z.startsWith("/", "must be a full path"))), []),
  allow_commands: Texts,
  deny_commands: Texts,
});

const McpServer = z.strictObject({ command: Text, args: z._default(z.array(z.string()), []), pass_env: Texts });

const Tools = z.strictObject({
  workspace: z.optional(Text),
  deny_paths: Texts,
  fetch_hosts: z._default(z.array(Origin), []),
  sandbox: z.prefault(Sandbox, {}),
  mcp: z._default(z.record(z.string(), McpServer), {}),
});

export type ToolConfig = z.output<typeof Tools>;
export type McpServer = z.output<typeof McpServer>;

export const readToolConfig = (host: Host): ToolConfig =>
  readConfig(host, z.object({ tools: z.prefault(Tools, {}) })).tools;
