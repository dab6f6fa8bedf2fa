import type { JsonObject } from "../../core/json.ts";
import { scrubJson } from "../../scrubber/scrub-json.ts";
import { trapError } from "../errors.ts";
import { COMMANDS, type Command } from "./table.ts";

export interface Order {
  name: string;
  command: Command;
  fields: JsonObject;
}

const MAX_LINE_CHARS = 2048;

const unreadable = (cause: string): Error => trapError("invalid_command", cause);

function commandNamed(name: unknown): Pick<Order, "name" | "command"> {
  const command = typeof name === "string" && Object.hasOwn(COMMANDS, name) && COMMANDS[name];
  if (command) return { name, command };
  throw unreadable(`Write /trap and one of: ${Object.keys(COMMANDS).join(", ")}.`);
}

function fromLine(line: string): Order {
  if (line.length > MAX_LINE_CHARS) throw unreadable(`The command is over ${MAX_LINE_CHARS} characters. Shorten it.`);
  const [, word, rest] = /^\/trap +(\S+)(?: +(.+))?$/is.exec(line.trim()) ?? [];
  const { name, command } = commandNamed(word?.toLowerCase());
  if (rest === undefined) return { name, command, fields: {} };
  const value = command.argument !== "text" && /^\d+$/.test(rest) ? Number(rest) : rest;
  return { name, command, fields: { [command.argument ?? "argument"]: value } };
}

function fromObject({ command, name, ...fields }: JsonObject): Order {
  if (command !== undefined && name !== undefined) throw unreadable('Give "command" or "name", not both.');
  return { ...commandNamed(command ?? name), fields };
}

/** Reads `"/trap NAME [ARG]"`, or the same as an object. */
export function parseOrder(given: string | JsonObject): Order {
  const order = typeof given === "string" ? fromLine(given) : fromObject(given);
  const { name, command, fields } = order;
  const { argument } = command;
  if (Object.keys(fields).some((field) => field !== argument))
    throw unreadable(`/trap ${name} takes ${argument ? `only its ${argument}` : "no argument"}. Remove the rest.`);
  if (argument === "scenario_id" && typeof fields.scenario_id !== "string") throw unreadable("Name a scenario.");
  if (scrubJson(fields).summary.changed) throw unreadable("The command holds a secret. Remove it.");
  return order;
}
