import { Option } from "commander";
import { PROCEDURES, type Procedure } from "../../../council/session.ts";
import type { Define } from "../cli.ts";
import { withProgress } from "../progress.ts";
import { renderBatch } from "../render-batch.ts";
import { styleFor } from "../style.ts";
import { type TableOptions, tableInput, withTableOptions } from "../table-options.ts";

interface Options extends TableOptions {
  out: string;
  procedure?: Procedure;
  stopWhenDecided?: boolean;
}

export const batch: Define = (command, cli) => {
  withTableOptions(command.requiredOption("--out <file>", "the .csv, .tsv or .jsonl file to write"))
    .addOption(new Option("--procedure <name>", "how the seats deliberate (default: vote)").choices(PROCEDURES))
    .option("--stop-when-decided", "ask the cheapest seats first, and spare those that can no longer change the vote")
    .addHelpText("after", "\nRun again, it resumes. Exits 0 when every row had its Council, 1 if not, 2 on an error.")
    .action(async (file: string, options: Options) => {
      const { out, procedure, stopWhenDecided } = options;
      const input = { ...tableInput(file, options), out, procedure, stop_when_decided: stopWhenDecided };
      const result = await withProgress((onProgress) =>
        cli.runtime.call("batch.run", input, { signal: cli.signal, onProgress }),
      );
      if (options.json) cli.printJson(result);
      else cli.print(renderBatch(result, styleFor(process.stdout)));
      process.exitCode = result.failed + result.not_asked > 0 ? 1 : 0;
    });
};
