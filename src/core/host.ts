import type { Environment, Roots } from "./roots.ts";

/** Something that a runtime opens once, on first use, and closes at its end: a store, a queue, a connection pool. */
export interface Service<T> {
  open(host: Host): T;
  close?(instance: T): void | Promise<void>;
}

export interface Settings {
  roots: Roots;
  env: Environment;
  /** Keep the world and the ledger in memory only. */
  inMemory: boolean;
  /** A cloud seat with no profile may take its provider's usual key variable. Only the command line allows it. */
  ambientKeys: boolean;
}

export interface Host extends Settings {
  use<T>(service: Service<T>): T;
}

/** Puts another implementation behind a service. This is how a later layer plugs into an earlier one. */
export type Override = readonly [Service<unknown>, Service<unknown>];

export const service = <T>(open: Service<T>["open"], close?: Service<T>["close"]): Service<T> => ({ open, close });

export const override = <T>(original: Service<T>, open: Service<T>["open"]): Override => [original, { open }];

export function openHost(settings: Settings, overrides: Override[]): Host & { close(): Promise<void> } {
  const replacements = new Map(overrides);
  const instances = new Map<Service<unknown>, unknown>();
  const host = {
    ...settings,
    use<T>(wanted: Service<T>): T {
      const chosen = replacements.get(wanted) ?? wanted;
      if (!instances.has(chosen)) instances.set(chosen, chosen.open(host));
      return instances.get(chosen) as T;
    },
    async close(): Promise<void> {
      for (const [opened, instance] of [...instances].reverse()) await opened.close?.(instance);
      instances.clear();
    },
  };
  return host;
}

/** Throws while the world may not be changed. Every world transaction asks it. */
export const writeGate = service<() => void>(() => () => {});

/** Runs before a writing operation. Unlike the gate it may wait, so it can first clear a lock whose owner has died. */
export const writeAdmission = service<() => void | Promise<void>>((host) => host.use(writeGate));
