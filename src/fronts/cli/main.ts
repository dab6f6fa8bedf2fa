#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { invalid } from "../../core/errors.ts";
import { harmless, oneLine } from "../../core/text.ts";
import { VERSION } from "../../core/version.ts";
import { errorEnvelope } from "../envelope.ts";
import { Cli } from "./cli.ts";
import { COMMANDS } from "./commands.ts";

const program = new Command("nexus")
  .description("A second opinion that you can check.")
  .version(VERSION)
  .option("--config <file>", "read this config.toml")
  .option("--world <dir>", "keep the world here")
  .option("--stenographer-root <dir>", "keep the ledger here")
  .option("--trap-root <dir>", "keep Trap Base here")
  .option("--auth-root <dir>", "keep credentials here")
  .exitOverride()
  .configureOutput({ outputError: () => {} });

const cli = new Cli(program);

async function run(): Promise<void> {
  const args = process.argv.slice(2);
  const { operands, unknown } = program.parseOptions(args);
  if (operands.length + unknown.length === 0) args.push(process.stdin.isTTY ? "tui" : "rpc");
  // Only the command that is named has its code loaded.
  const named = operands[0] === "help" ? operands[1] : (operands[0] ?? args.at(-1));
  for (const { name, summary, load } of COMMANDS) {
    const command = program.command(name).description(summary);
    if (name === named || named === "completions") (await load())(command, cli);
  }
  await program.parseAsync(args, { from: "user" });
}

function fail(thrown: unknown): void {
  if (thrown instanceof CommanderError && (thrown.exitCode === 0 || thrown.code === "commander.help")) {
    process.exitCode = thrown.exitCode && 2;
    return;
  }
  const usage =
    thrown instanceof CommanderError && invalid(`${thrown.message.replace(/^error: |\.$/g, "")}. See --help.`);
  const envelope = errorEnvelope(usage || thrown);
  if (cli.speaksJson) cli.printJson(envelope);
  process.stderr.write(`nexus: ${oneLine(harmless(envelope.error.message))}\n`);
  process.exitCode = envelope.error.code === "cancelled" ? 130 : 2;
}

// A reader that leaves early, such as `head`, is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE")
    process.stderr.write(`nexus: The output could not be written (${error.code}). Check where it goes.\n`);
  cli.close().finally(() => process.exit(error.code === "EPIPE" ? undefined : 2));
});

run()
  .catch(fail)
  .finally(() => cli.close())
  .catch(fail);
