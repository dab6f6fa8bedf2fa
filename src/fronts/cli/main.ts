import { harmless, oneLine } from "../../core/text.ts";
import { errorEnvelope } from "../envelope.ts";
import { Cli } from "./cli.ts";
import { serveStdio } from "./commands/rpc.ts";
import { plainRpcOptions } from "./root-flags.ts";

const cli = new Cli();

async function run(args: string[]): Promise<void> {
  // Programs start `rpc` often, and loading the command parser would add a tenth to the wait.
  const options = plainRpcOptions(args);
  if (!options) return (await import("./program.ts")).runCommand(cli, args);
  cli.rootOptions = options;
  return serveStdio(cli);
}

function fail(thrown: unknown): void {
  const envelope = errorEnvelope(thrown);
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

run(process.argv.slice(2))
  .catch(fail)
  .finally(() => cli.close())
  .catch(fail);
