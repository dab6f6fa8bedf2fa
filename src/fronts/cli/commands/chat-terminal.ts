import { createInterface, type Interface } from "node:readline";
import type { Progress } from "../../../core/operation.ts";
import { harmless } from "../../../core/text.ts";
import type { Confirm } from "../../../tools/toolbox.ts";
import { styleFor } from "../style.ts";

/** The keyboard and screen of a chat. With piped input each line is a message, and nobody can be asked anything. */
export class ChatTerminal {
  readonly interactive = Boolean(process.stdin.isTTY && process.stderr.isTTY);
  readonly #input: Interface;
  readonly #lines: AsyncIterator<string>;
  readonly #paint = styleFor(process.stderr).paint;
  #turn?: AbortController;
  #shown = "";
  #closed = false;

  constructor() {
    const output = this.interactive ? process.stderr : undefined;
    this.#input = createInterface({ input: process.stdin, output, crlfDelay: Number.POSITIVE_INFINITY });
    this.#lines = this.#input[Symbol.asyncIterator]();
    this.#input.on("close", () => {
      this.#closed = true;
    });
    this.#input.on("SIGINT", () => (this.#turn ? this.#turn.abort() : this.close()));
  }

  /** The next message, or nothing at the end of the input. */
  async read(): Promise<string | undefined> {
    if (this.interactive && !this.#closed) this.#input.prompt();
    return (await this.#lines.next()).value;
  }

  /** Runs a turn that Ctrl-C can cancel. */
  async during<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    this.#turn = new AbortController();
    try {
      return await work(this.#turn.signal);
    } finally {
      this.#turn = undefined;
      this.#endLine();
    }
  }

  /** A line that was entered before the question appeared is a message, and never consent. */
  readonly confirm: Confirm = ({ tool, details }, signal) => {
    if (this.#closed) return false;
    const colour = (line: string): string =>
      /^[+-]/.test(line) ? this.#paint(line.startsWith("+") ? "green" : "red", line) : line;
    process.stderr.write(`${details.trimEnd().split("\n").map(colour).join("\n")}\n`);
    return new Promise((resolve) => {
      const answer = (line = ""): void => {
        this.#input.off("close", answer);
        resolve(/^y(?:es)?$/i.test(line.trim()));
      };
      signal.addEventListener("abort", () => answer(), { once: true });
      this.#input.once("close", answer).question(`Allow ${tool}? [y/N] `, { signal }, answer);
    });
  };

  readonly onProgress = (event: Progress): void => {
    if (event.type === "text") this.show(event.text);
    if (event.type === "round") this.note(`→ ${event.name}`);
  };

  /** Prints the part of a growing answer that is new. */
  show(answer: string): void {
    const text = harmless(answer);
    if (!text.startsWith(this.#shown)) this.#endLine();
    process.stdout.write(text.slice(this.#shown.length));
    this.#shown = text;
  }

  note(text: string, colour: "dim" | "red" = "dim"): void {
    this.#endLine();
    process.stderr.write(`${this.#paint(colour, harmless(text))}\n`);
  }

  close(): void {
    this.#input.close();
  }

  #endLine(): void {
    if (this.#shown && !this.#shown.endsWith("\n")) process.stdout.write("\n");
    this.#shown = "";
  }
}
