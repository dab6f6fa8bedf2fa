import type * as z from "zod/mini";
import { type CallOptions, createDispatcher } from "../core/dispatcher.ts";
import { type Override, openHost } from "../core/host.ts";
import type { Operation } from "../core/operation.ts";
import { type Environment, type RootOptions, type Roots, resolveRoots } from "../core/roots.ts";
import { redact } from "../scrubber/scrub.ts";
import { FAMILIES } from "./families.ts";
import { WIRING } from "./wiring.ts";

type Exported<Module> = Module extends unknown ? Module[keyof Module] : never;
type Declared = Exported<Awaited<ReturnType<(typeof FAMILIES)[number]["load"]>>>;
type Operations = { [Each in Declared as Each["name"]]: Each };

export type OperationName = keyof Operations;
export type InputOf<Name extends OperationName> = z.input<Operations[Name]["input"]>;
export type OutputOf<Name extends OperationName> = Awaited<ReturnType<Operations[Name]["run"]>> & {
  status: string;
  warnings?: string[];
};

export interface RuntimeOptions extends RootOptions {
  /** Keep the world and the ledger in memory only. */
  inMemory?: boolean;
  /** Default: `process.env`. */
  env?: Environment;
  /** Let a cloud seat with no profile take its provider's usual key variable. */
  ambientKeys?: boolean;
  overrides?: Override[];
}

export interface Runtime {
  roots: Roots;
  /** Runs an operation. A failure is thrown as a `NexusError`. */
  call<Name extends OperationName>(name: Name, input: InputOf<Name>, options?: CallOptions): Promise<OutputOf<Name>>;
  /** `call`, for a name and input that are only known at run time. */
  dispatch(name: string, input: object, options?: CallOptions): Promise<object>;
  operations(): Promise<Operation[]>;
  /** Writes what is still queued and closes the stores. */
  close(): Promise<void>;
}

/** Starts a runtime. Nothing is opened until an operation needs it. */
export function openRuntime(options: RuntimeOptions = {}): Runtime {
  const { env = process.env, inMemory = false, ambientKeys = false, overrides = [] } = options;
  const host = openHost({ roots: resolveRoots(options, env), env, inMemory, ambientKeys }, [...WIRING, ...overrides]);
  const { call, operations } = createDispatcher(host, FAMILIES, redact);
  return { roots: host.roots, call: call as Runtime["call"], dispatch: call, operations, close: host.close };
}
