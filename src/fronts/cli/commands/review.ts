import { Option } from "commander";
import { REVIEW_PROCEDURES, type Review } from "../../../review/record.ts";
import { rankOf, SEVERITIES, type Severity } from "../../../review/severity.ts";
import { libraryOf } from "../../../runtime/library.ts";
import { reviewMarkdown } from "../../reports/markdown.ts";
import { reviewSarif } from "../../reports/sarif.ts";
import type { Define } from "../cli.ts";
import { collect, type SeatOptions, toNumber, withSeatOptions } from "../options.ts";
import { readPipedInput } from "../piped-input.ts";
import { withProgress } from "../progress.ts";
import { renderReview } from "../render-review.ts";
import { styleFor } from "../style.ts";

interface Options extends SeatOptions {
  path?: string[];
  file?: string[];
  focus?: string;
  procedure?: Review["procedure"];
  format: "text" | "json" | "markdown" | "sarif";
  failOn: Severity | "never";
  maxCost?: number;
  json?: boolean;
}

const fails = ({ result }: Review, level: Options["failOn"]): boolean =>
  level !== "never" &&
  result.findings.some(({ status, severity }) => status === "confirmed" && rankOf(severity) >= rankOf(level));

export const review: Define = (command, cli) => {
  withSeatOptions(command.argument("[rev]", "a commit or a range (default: a piped diff, else what is uncommitted)"))
    .option("--path <pathspec>", "review only these paths (repeatable)", collect)
    .option("-f, --file <path>", "background for the seats: a file, folder or glob (repeatable)", collect)
    .option("--focus <text>", "what to look out for")
    .addOption(
      new Option("--procedure <name>", "vote skips the endorsing round (default: adaptive)").choices(REVIEW_PROCEDURES),
    )
    .addOption(
      new Option("--fail-on <severity>", "the mildest confirmed finding that exits 1")
        .choices([...SEVERITIES, "never"])
        .default("high"),
    )
    .option("--max-cost <dollars>", "stop before a call that could pass this", toNumber)
    .addOption(
      new Option("--format <name>", "how to print it").choices(["text", "json", "markdown", "sarif"]).default("text"),
    )
    .addOption(new Option("--json", "the same as --format json").conflicts("format"))
    .addHelpText("after", "\nExits 1 on a confirmed finding at or above --fail-on, 0 otherwise, 2 on an error.")
    .action(async (rev: string | undefined, options: Options) => {
      const format = options.json ? "json" : options.format;
      cli.speaksJson = format === "json";
      const piped = await readPipedInput();
      // Beside a revision, what is piped in is background.
      const change =
        rev || piped.length === 0 ? { rev, documents: piped } : { diff: piped[0]?.text, subject: "a piped diff" };
      const reviewed = await withProgress((onProgress) =>
        libraryOf(cli.runtime).review({
          ...change,
          paths: options.path,
          files: options.file,
          focus: options.focus,
          procedure: options.procedure,
          seats: options.model,
          council: options.council,
          max_cost_usd: options.maxCost,
          signal: cli.signal,
          onProgress,
        }),
      );
      if (format === "text") cli.print(renderReview(reviewed, styleFor(process.stdout)));
      else if (format === "markdown") cli.print(reviewMarkdown(reviewed));
      else cli.printJson(format === "sarif" ? reviewSarif(reviewed) : reviewed);
      process.exitCode = fails(reviewed, options.failOn) ? 1 : 0;
    });
};
