import type { Progress } from "../../../core/operation.ts";
import { harmless, plural } from "../../../core/text.ts";
import type { Define } from "../cli.ts";
import { type SeatOptions, toNumber, withSeatOptions } from "../options.ts";

interface Options extends SeatOptions {
  queue: string;
  concurrency?: number;
  lease?: number;
}

function log(event: Progress): void {
  if (event.type === "round") process.stderr.write(`${event.name}. Ctrl-C stops.\n`);
  if (event.type === "seat" && event.detail) process.stderr.write(`${event.member_id}: ${harmless(event.detail)}\n`);
}

export const worker: Define = (command, cli) => {
  withSeatOptions(command.requiredOption("--queue <url>", "the Valkey or Redis to take calls from"))
    .option("--concurrency <calls>", "the most calls in flight (default: 4)", toNumber)
    .option("--lease <seconds>", "how long it may be silent before its calls go to another (default: 15)", toNumber)
    .action(async ({ queue, model, council, concurrency, lease }: Options) => {
      const terminated = new AbortController();
      process.once("SIGTERM", () => terminated.abort());
      const signal = AbortSignal.any([cli.signal, terminated.signal]);
      const input = { queue, seats: model, council, concurrency, lease_seconds: lease };
      const { answered, failed } = await cli.runtime.call("batch.worker", input, { signal, onProgress: log });
      cli.print(`Answered ${plural(answered, "call")}${failed > 0 ? `; ${failed} more failed` : ""}.`);
    });
};
