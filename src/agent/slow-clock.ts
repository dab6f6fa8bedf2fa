import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import type { Host } from "../core/host.ts";
import type { Cycle } from "./cycle/cycle.ts";
import { succeeded } from "./cycle/steps.ts";
import type { Agent } from "./store/agent.ts";

// The same path from this file and from the chunk that it is built into.
const BINARY = "../../dist/nexus.cjs";
const SHORTEST = 25;

/** Starts the review in a process of its own, which listens for nothing and is given no credential. */
export class SlowClock {
  readonly #host: Host;
  readonly #agent: Agent;
  #last: number;
  #load = 0;
  #running?: Promise<void>;

  constructor(host: Host, agent: Agent) {
    this.#host = host;
    this.#agent = agent;
    this.#last = agent.get("reviewed");
    this.#load = agent.get("cycle") - this.#last;
  }

  /** A cycle that went wrong weighs four, so that an agent in trouble is reviewed sooner. */
  tick({ number, step, spec }: Cycle): void {
    this.#load += step && !succeeded(step) ? 4 : 1;
    if (this.#running || this.#load < spec.dials.reviewCadence || number < this.#last + SHORTEST) return;
    this.#last = number;
    this.#load = 0;
    this.#running = this.#review().finally(() => {
      this.#running = undefined;
    });
  }

  async idle(): Promise<void> {
    await this.#running;
  }

  async #review(): Promise<void> {
    const agent = this.#agent;
    const args = [
      fileURLToPath(new URL(BINARY, import.meta.url)),
      "call",
      "agent.review",
      JSON.stringify({ name: agent.name }),
    ];
    const child = spawn(process.execPath, args, { env: { NEXUS_HOME: this.#host.roots.home }, stdio: "ignore" });
    const [code] = await once(child, "close").catch(() => [null]);
    const detail = `The slow clock failed. "nexus agent review ${agent.name}" shows why.`;
    if (code !== 0) agent.write(() => agent.log({ kind: "operator", action: "review_failed", detail }));
  }
}
