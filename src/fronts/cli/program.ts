import { Command } from "commander";
import { VERSION } from "../../core/version.ts";
import type { Cli } from "./cli.ts";
import { COMMANDS } from "./commands.ts";
import { parseAndRun } from "./parse.ts";
import { ROOT_FLAGS } from "./root-flags.ts";

function newProgram(): Command {
  const program = new Command("nexus").description("A second opinion that you can check.").version(VERSION);
  for (const { flag, value, help } of ROOT_FLAGS) program.option(`${flag} <${value}>`, help);
  return program.exitOverride().configureOutput({ outputError: () => {} });
}

/** The words that are left once the root flags are taken out. */
function wordsIn(args: string[]): string[] {
  const skim = new Command();
  for (const { flag, value } of ROOT_FLAGS) skim.option(`${flag} [${value}]`);
  const { operands, unknown } = skim.parseOptions(args);
  return [...operands, ...unknown];
}

export async function runCommand(cli: Cli, args: string[]): Promise<void> {
  const program = newProgram().hook("preAction", (root, command) => {
    cli.rootOptions = root.opts();
    cli.speaksJson ||= Boolean(command.opts().json);
  });
  const words = wordsIn(args);
  const implied = words.length > 0 ? [] : [process.stdin.isTTY ? "tui" : "rpc"];
  const [first, second] = [...implied, ...words];
  // Only the command that is named has its code loaded.
  const named = first === "help" ? second : first;
  for (const { name, summary, load } of COMMANDS) {
    const command = program.command(name).description(summary);
    if (name === named || named === "completions") (await load())(command, cli);
  }
  if (!(await parseAndRun(program, [...implied, ...args], "--help"))) process.exitCode = 2;
}
