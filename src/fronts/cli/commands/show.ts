import { Option } from "commander";
import { NexusError } from "../../../core/errors.ts";
import type { PastRecord } from "../../../history/record.ts";
import { libraryOf } from "../../../runtime/library.ts";
import { reviewMarkdown } from "../../reports/markdown.ts";
import { recordPage } from "../../reports/record-page.ts";
import { reviewSarif } from "../../reports/sarif.ts";
import type { Cli, Define } from "../cli.ts";
import { isStoredRef } from "../refs.ts";
import { renderRecord } from "../render-history.ts";
import { styleFor } from "../style.ts";
import { writeOutput } from "../write-output.ts";

type Options = { html?: string | true; format?: "markdown" | "sarif"; json?: boolean };

/** An exported file is shown only if it verifies. */
async function recordNamed(cli: Cli, name: string): Promise<PastRecord> {
  if (isStoredRef(name)) return cli.runtime.call("history.show", { ref: name });
  const { record, problems } = await libraryOf(cli.runtime).verify({ path: name });
  if (record) return record;
  throw new NexusError("receipt_unverified", `${name} does not verify, so it is not shown. ${problems.join(" ")}`);
}

export const show: Define = (command, cli) => {
  command
    .argument("[ref]", "last, the start of a ref, or an exported file (default: last)")
    .addOption(
      new Option("--html [file]", "write one self-contained page (default: to stdout)").conflicts(["json", "format"]),
    )
    .addOption(new Option("--format <name>", "for a review").choices(["markdown", "sarif"]).conflicts("json"))
    .option("--json", "print the whole record as JSON")
    .action(async (given: string | undefined, { html, format, json }: Options) => {
      // In `show --html last` the option takes the ref for its file.
      const [name, file] = !given && typeof html === "string" && isStoredRef(html) ? [html, true] : [given, html];
      const record = await recordNamed(cli, name ?? "last");
      if (file) return writeOutput(typeof file === "string" ? file : "-", `${recordPage(record)}\n`);
      if (json) return cli.printJson(record);
      if (!format) return cli.print(renderRecord(record, styleFor(process.stdout)));
      if (record.type !== "review")
        throw new NexusError("invalid_request", `Only a review has a ${format} form. Use --html or --json.`);
      return format === "sarif" ? cli.printJson(reviewSarif(record)) : cli.print(reviewMarkdown(record));
    });
};
