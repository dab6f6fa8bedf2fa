import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import * as z from "zod/mini";
import { readConfig } from "../../core/config.ts";
import { NexusError } from "../../core/errors.ts";
import { Text } from "../../core/fields.ts";
import type { Host } from "../../core/host.ts";
import { contains, realPath } from "../../core/roots.ts";

export type Replication = { roots: string[]; quorum: number };

const configSchema = () =>
  z.object({
    world: z.optional(
      z.strictObject({
        replicas: z._default(z.array(Text), []),
        quorum: z.optional(z.int()),
        primary: z.optional(Text),
      }),
    ),
  });

export const overlaps = (a: string, b: string): boolean => contains(a, b) || contains(b, a);

/** The folders in which a runtime keeps state, apart from replicas. */
export function stateRoots({ roots }: Host): string[] {
  const { home, config, ...state } = roots;
  return Object.values(state);
}

/** The replicas that config.toml names, and the world that they are copies of. */
export function configuredReplicas(host: Host): (Replication & { primary: string }) | undefined {
  const world = existsSync(host.roots.config) ? readConfig(host, configSchema()).world : undefined;
  if (!world?.replicas.length) return undefined;
  const place = (path: string): string =>
    realPath(resolve(dirname(host.roots.config), path.replace(/^~(?=\/)/, homedir())));
  const roots = world.replicas.map(place);
  const majority = Math.floor((roots.length + 1) / 2) + 1;
  const { quorum = majority, primary = join(host.roots.home, "world") } = world;
  if (quorum < majority || quorum > roots.length + 1)
    throw new NexusError(
      "invalid_config",
      `config.toml: world.quorum must be from ${majority} to ${roots.length + 1}.`,
    );
  return { roots, quorum, primary: place(primary) };
}

/** Another world, opened with --world, must never be mixed with these copies. */
export function replicationOf(host: Host): Replication | undefined {
  const configured = host.inMemory ? undefined : configuredReplicas(host);
  if (configured?.primary !== host.roots.world) return undefined;
  for (const [index, root] of configured.roots.entries()) {
    if ([...stateRoots(host), ...configured.roots.slice(0, index)].some((other) => overlaps(root, other))) {
      const cause = `config.toml: replica ${index + 1} lies in or around another store.`;
      throw new NexusError("invalid_config", `${cause} Give it a folder of its own.`);
    }
  }
  return configured;
}
