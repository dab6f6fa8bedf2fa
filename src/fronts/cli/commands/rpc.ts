import { canonical } from "../../../core/canonical.ts";
import { errorEnvelope } from "../../envelope.ts";
import { serveJsonl } from "../../rpc/serve.ts";
import type { Cli, Define } from "../cli.ts";

export async function serveStdio(cli: Cli): Promise<void> {
  try {
    await serveJsonl(cli.serverRuntime, process.stdin, process.stdout);
  } catch (error) {
    // The client reads one line for each answer, this one too.
    cli.print(canonical(errorEnvelope(error)));
    throw error;
  }
}

export const rpc: Define = (command, cli) => {
  command.action(() => serveStdio(cli));
};
