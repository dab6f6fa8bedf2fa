import { join } from "node:path";
import { invalid } from "../../../core/errors.ts";
import { override } from "../../../core/host.ts";
import { operatorService } from "../../../tools/operator.ts";
import { AT_THE_TERMINAL } from "../../../trap/gate.ts";
import type { Define } from "../cli.ts";
import { type SeatOptions, withSeatOptions } from "../options.ts";

type Options = SeatOptions & { state?: string; nick?: string };

function refuse({ tool }: { tool: string }): never {
  throw invalid(`The tool ${tool} needs your consent, which is not asked for here. Use nexus chat in a shell.`);
}

export const tui: Define = (command, cli) => {
  withSeatOptions(command)
    .option("--nick <name>", "your name (default: your login name)")
    .option("--state <file>", "keep the roster, topics and history here (default: tui-state.json in NEXUS_HOME)")
    .action(async ({ state, nick, council, model = [] }: Options) => {
      if (!process.stdin.isTTY || !process.stdout.isTTY || process.env.TERM === "dumb")
        throw invalid("The terminal UI needs a terminal. In a script, use nexus ask or nexus rpc.");
      cli.overrides.push(
        AT_THE_TERMINAL,
        override(operatorService, () => ({ confirm: refuse })),
      );
      const { runTui } = await import("../../tui/run.ts");
      const stateFile = state ?? join(cli.runtime.roots.home, "tui-state.json");
      await runTui(cli.runtime, { stateFile, nick, council, seats: model });
    });
};
