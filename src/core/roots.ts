import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import { invalid } from "./errors.ts";

export type Environment = Record<string, string | undefined>;

export interface RootOptions {
  /** The folder for all state. Default: `$NEXUS_HOME`, else `~/.nexus`. */
  home?: string;
  config?: string;
  world?: string;
  stenographerRoot?: string;
  trapRoot?: string;
  authRoot?: string;
}

/** Absolute paths, with links resolved. None is made until something is stored there. */
export interface Roots {
  home: string;
  config: string;
  world: string;
  stenographer: string;
  trap: string;
  auth: string;
  agents: string;
  memory: string;
}

/** The real path of something that may not exist yet. */
export function realPath(path: string): string {
  const full = resolve(path);
  return existsSync(full) ? realpathSync.native(full) : join(realPath(dirname(full)), basename(full));
}

/** Whether `inner` is `outer` or lies in it. Both must be real paths. */
export const contains = (outer: string, inner: string): boolean => (inner + sep).startsWith(join(outer, sep));

export function resolveRoots(options: RootOptions, env: Environment): Roots {
  const home = realPath(options.home ?? (env.NEXUS_HOME || join(homedir(), ".nexus")));
  const place = (given: string | undefined, name: string): string => realPath(given || join(home, name));
  const stores = {
    world: place(options.world, "world"),
    stenographer: place(options.stenographerRoot, "stenographer"),
    trap: place(options.trapRoot ?? env.NEXUS_TRAP_ROOT, "trap"),
    auth: place(options.authRoot ?? env.NEXUS_AUTH_ROOT, "auth"),
  };
  for (const [name, path] of Object.entries(stores)) {
    const inner = Object.entries(stores).find(([other, otherPath]) => other !== name && contains(path, otherPath));
    if (inner) throw invalid(`The ${name} root holds the ${inner[0]} root. Give each a folder of its own.`);
  }
  if (options.config && !existsSync(options.config)) throw invalid("The --config file does not exist. Check its path.");
  const config = resolve(options.config ?? join(home, "config.toml"));
  return { home, config, ...stores, agents: join(home, "agents"), memory: join(home, "memory") };
}
