import { InvalidArgumentError, Option } from "commander";
import { invalid } from "../../../core/errors.ts";
import type { Define } from "../cli.ts";
import { toNumber } from "../options.ts";
import { withProgress } from "../progress.ts";
import { renderEval } from "../render-eval.ts";
import { styleFor } from "../style.ts";
import { type TableOptions, tableInput, withTableOptions } from "../table-options.ts";

interface Options extends TableOptions {
  procedure?: "vote" | "adaptive";
  target?: number;
  minCoverage?: number;
  cost?: Record<string, number>;
  html?: string;
  save?: string | true;
}

/** 0.95, 95 and 95% all mean the same. */
function toShare(value: string): number {
  const number = toNumber(value.replace(/%$/, ""));
  return value.endsWith("%") || number > 1 ? Number((number / 100).toPrecision(12)) : number;
}

function addCost(value: string, earlier: Record<string, number> = {}): Record<string, number> {
  const [, seat, usd] = /^(.+)=\$?([^=]+)$/.exec(value) ?? [];
  if (!seat || !usd) throw new InvalidArgumentError("Write SEAT=DOLLARS");
  return { ...earlier, [seat]: toNumber(usd) };
}

export const evalCommand: Define = (command, cli) => {
  withTableOptions(command)
    .addOption(
      new Option("--procedure <name>", "how the seats deliberate (default: vote)").choices(["vote", "adaptive"]),
    )
    .option("--target <accuracy>", "recommend a roster that is right this often (default: 95%)", toShare)
    .option("--min-coverage <share>", "and whose accepted answers cover this share of the rows", toShare)
    .option("--cost <seat=usd>", "what a seat costs for one row, where that is unknown (repeatable)", addCost)
    .option("--html <file>", "also write the report as a page with charts")
    .option("--save [council]", "keep the result with a named council, for ask to quote")
    .addHelpText(
      "after",
      '\nRows need an "answer". With recorded "replies", -m names models in them and no call is made.',
    )
    .action(async (file: string, options: Options) => {
      const save = options.save === true ? options.council : options.save;
      if (options.save && !save) throw invalid("--save needs a council's name. Give one, or add --council.");
      const { procedure, target, minCoverage: min_coverage, cost: costs, html } = options;
      const input = { ...tableInput(file, options), procedure, target, min_coverage, costs, html, save };
      const report = await withProgress((onProgress) =>
        cli.runtime.call("eval.run", input, { signal: cli.signal, onProgress }),
      );
      if (options.json) cli.printJson(report);
      else cli.print(renderEval(report, styleFor(process.stdout)));
      process.exitCode = report.failed + report.not_asked > 0 ? 1 : 0;
    });
};
