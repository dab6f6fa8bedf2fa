import { readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { errorCode, invalid } from "../../../../core/errors.ts";
import { isJsonObject, type JsonObject } from "../../../../core/json.ts";
import { LIMITS } from "../../../../core/limits.ts";
import { parseJson } from "../../../../core/parse-json.ts";
import { harmless } from "../../../../core/text.ts";
import type { InputOf, OperationName, OutputOf } from "../../../../runtime/runtime.ts";
import type { Cli } from "../../cli.ts";
import { withProgress } from "../../progress.ts";
import { table } from "../../style.ts";

/** A subcommand that prints for people unless it is given --json. */
export const subcommand = (parent: Command, usage: string, summary: string, isDefault = false): Command =>
  parent.command(usage, { isDefault }).description(summary).option("--json", "print the whole response as JSON");

/** Runs an operation with its progress on stderr, and prints its response. A check that fails exits 1. */
export async function show<Name extends OperationName>(
  cli: Cli,
  name: Name,
  input: InputOf<Name>,
  render: (response: OutputOf<Name>) => string,
): Promise<OutputOf<Name>> {
  const response = await withProgress((onProgress) =>
    cli.runtime.call(name, input, { signal: cli.signal, onProgress }),
  );
  if (response.status === "failed") process.exitCode = 1;
  if (cli.speaksJson) cli.printJson(response);
  else {
    for (const warning of response.warnings ?? []) process.stderr.write(`nexus: ${harmless(warning)}\n`);
    cli.print(harmless(render(response)));
  }
  return response;
}

/** Tells the user when what was stored is not what they typed. */
export function noteScrub(...changed: boolean[]): void {
  if (changed.some(Boolean)) process.stderr.write("nexus: A secret was redacted before this was stored.\n");
}

/** Enough of a ref to type it back. */
export const short = (ref: string): string => ref.slice(-64, -52);

export const fullRef = async (cli: Cli, short_ref: string): Promise<string> =>
  (await cli.runtime.call("world.resolve", { short_ref })).object_ref;

export const fullRefs = (cli: Cli, refs: string[] = []): Promise<string[]> =>
  Promise.all(refs.map((ref) => fullRef(cli, ref)));

export const listing = (header: string[], rows: string[][], none: string): string =>
  rows.length === 0 ? none : table([header, ...rows]);

export const dateOf = (iso: string): string => iso.slice(0, 16).replace("T", " ");

/** A file, or stdin for `-`. */
export async function readJsonObject(path: string): Promise<JsonObject> {
  const content = await (path === "-"
    ? text(process.stdin)
    : readFile(path).then((bytes) => new TextDecoder().decode(bytes))
  ).catch((error) => {
    throw invalid(`${path} cannot be read (${errorCode(error)}). Check its path.`);
  });
  return jsonObject(content, path);
}

export function jsonObject(content: string, subject: string): JsonObject {
  const value = parseJson(content, LIMITS.requestValues);
  if (!isJsonObject(value)) throw invalid(`${subject} must hold a JSON object.`);
  return value;
}
