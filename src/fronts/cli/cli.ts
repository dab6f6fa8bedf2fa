import type { Command } from "commander";
import { prettyJson } from "../../core/canonical.ts";
import type { Override } from "../../core/host.ts";
import type { RootOptions } from "../../core/roots.ts";
import { openRuntime, type Runtime } from "../../runtime/runtime.ts";

/** Gives a command its arguments, options and action. */
export type Define = (command: Command, cli: Cli) => void;

/** What every command shares: the runtime, Ctrl-C and the way to print. */
export class Cli {
  /** Whether a failure also goes to stdout as JSON. */
  speaksJson = false;
  /** Services that a command replaces. Add to it before the runtime is first used. */
  readonly overrides: Override[] = [];
  rootOptions: RootOptions = {};
  #runtime?: Runtime;
  #interrupt?: AbortController;

  /** The runtime for a command that the user typed. */
  get runtime(): Runtime {
    return this.#open(true);
  }

  /** The runtime for a server, whose clients may not spend the keys in its environment. */
  get serverRuntime(): Runtime {
    return this.#open(false);
  }

  /** Aborted by the first Ctrl-C. A second one ends the process at once. */
  get signal(): AbortSignal {
    if (!this.#interrupt) {
      this.#interrupt = new AbortController();
      process.once("SIGINT", () => this.#interrupt?.abort());
    }
    return this.#interrupt.signal;
  }

  print(text: string): void {
    process.stdout.write(`${text}\n`);
  }

  /** JSON escapes the low control characters itself; the high ones can drive a terminal too. */
  printJson(value: unknown): void {
    this.print(prettyJson(value).replace(/[\u007f-\u009f]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`));
  }

  /** Runs an operation and prints its response. A check that fails exits 1. */
  async printCall(name: string, input: object): Promise<void> {
    this.speaksJson = true;
    const response: { status?: string } = await this.runtime.dispatch(name, input, { signal: this.signal });
    this.printJson(response);
    if (response.status === "failed" || response.status === "unavailable") process.exitCode = 1;
  }

  async close(): Promise<void> {
    await this.#runtime?.close();
  }

  #open(ambientKeys: boolean): Runtime {
    this.#runtime ??= openRuntime({ ...this.rootOptions, ambientKeys, overrides: this.overrides });
    return this.#runtime;
  }
}
