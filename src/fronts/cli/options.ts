import { type Command, InvalidArgumentError } from "commander";

/** For an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function toNumber(value: string): number {
  const number = Number(value);
  if (value.trim() === "" || !Number.isFinite(number)) throw new InvalidArgumentError("Give a number");
  return number;
}

export interface SeatOptions {
  model?: string[];
  council?: string;
}

export const withSeatOptions = (command: Command): Command =>
  command
    .option("-m, --model <seat>", "a seat, such as ollama:qwen3:8b (repeatable)", collect)
    .option("--council <name>", "a council saved in config.toml");
