import { statSync } from "node:fs";
import { invalid } from "../../../core/errors.ts";
import { libraryOf } from "../../../runtime/library.ts";
import type { Define } from "../cli.ts";
import { collect, type SeatOptions, toNumber, withSeatOptions } from "../options.ts";

export const mcp: Define = (command, cli) => {
  withSeatOptions(command.option("--root <dir>", "a folder whose files the tools may read (repeatable)", collect))
    .option("--max-cost <dollars>", "the most that one tool call may cost", toNumber)
    .action(async ({ root = [], model, council, maxCost }: SeatOptions & { root?: string[]; maxCost?: number }) => {
      const missing = root.find((folder) => !statSync(folder, { throwIfNoEntry: false })?.isDirectory());
      if (missing !== undefined) throw invalid(`--root ${missing} is not a folder. Check the path.`);
      // Seats named here are the user's own choice, so they may take their keys from the environment.
      const roster = model || council ? { seats: model, council } : undefined;
      const nexus = libraryOf(roster ? cli.runtime : cli.serverRuntime, { cwd: root[0], readRoots: root });
      await (await import("../../mcp/serve.ts")).serveMcp(nexus, { roster, maxCost });
    });
};
