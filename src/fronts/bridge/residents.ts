import { setTimeout as sleep } from "node:timers/promises";
import type { Summary } from "../../agent/status.ts";
import { toNexusError } from "../../core/errors.ts";
import type { Runtime } from "../../runtime/runtime.ts";

/** `failure` is why the last run in this server ended, if it ended badly. */
export type Resident = Summary & { failure: string | null };

const LOOK_MS = 10;

/** The agents that this server runs. */
export class Residents {
  readonly #nexus: Runtime;
  readonly #signal: AbortSignal;
  readonly #warn: (message: string) => void;
  readonly #runs = new Map<string, Promise<unknown>>();
  readonly #failures = new Map<string, string>();

  constructor(nexus: Runtime, signal: AbortSignal, warn: (message: string) => void) {
    this.#nexus = nexus;
    this.#signal = signal;
    this.#warn = warn;
  }

  describe(agent: Summary): Resident {
    return { ...agent, failure: (!agent.live && this.#failures.get(agent.name)) || null };
  }

  /** Runs again those that a server ran before and nobody stopped. Gives their names. */
  async reload(): Promise<string[]> {
    const { agents, warnings = [] } = await this.#nexus.call("agent.list", {});
    warnings.forEach(this.#warn);
    const names = agents.filter(({ resident, live }) => resident && !live).map(({ name }) => name);
    await Promise.all(names.map((name) => this.start(name)));
    return names;
  }

  /** Settles once the agent runs, here or elsewhere, or has failed to. A run that was told to stop ends first. */
  async start(name: string): Promise<Resident> {
    for (let tried = false; ; await sleep(LOOK_MS, undefined, { signal: this.#signal })) {
      const { agent } = await this.#nexus.call("agent.status", { name });
      const isHere = this.#runs.has(name);
      if (isHere ? agent.live && agent.resident : agent.live || tried) return this.describe(agent);
      if (!isHere) this.#run(name);
      tried ||= !isHere;
    }
  }

  async ended(): Promise<void> {
    await Promise.all(this.#runs.values());
  }

  #run(name: string): void {
    this.#failures.delete(name);
    const run = this.#nexus.call("agent.run", { name, resident: true }, { signal: this.#signal }).catch((error) => {
      if (this.#signal.aborted) return;
      const { message } = toNexusError(error);
      this.#failures.set(name, message);
      this.#warn(`The agent ${name} has stopped. ${message}`);
    });
    this.#runs.set(
      name,
      run.finally(() => this.#runs.delete(name)),
    );
  }
}
