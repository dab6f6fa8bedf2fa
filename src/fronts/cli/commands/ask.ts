import { type Command, Option } from "commander";
import { PROCEDURES, type Procedure } from "../../../council/session.ts";
import type { Verdict } from "../../../council/verdict.ts";
import type { QuestionKind } from "../../../models/task.ts";
import { libraryOf } from "../../../runtime/library.ts";
import type { Cli, Define } from "../cli.ts";
import { collect, type SeatOptions, toNumber, withSeatOptions } from "../options.ts";
import { readPipedInput } from "../piped-input.ts";
import { withProgress } from "../progress.ts";
import { continuation } from "../refs.ts";
import { renderPreview } from "../render-preview.ts";
import { renderVerdict } from "../render-verdict.ts";
import { type Style, styleFor } from "../style.ts";

interface Options extends SeatOptions {
  file?: string[];
  option?: string[];
  procedure?: Procedure;
  mode?: string;
  stopWhenDecided?: boolean;
  continue?: string | true;
  maxCost?: number;
  dryRun?: boolean;
  json?: boolean;
}

const withCouncilOptions = (command: Command): Command =>
  withSeatOptions(
    command.option("-f, --file <path>", "a file, folder or glob (repeatable); piped input is evidence too", collect),
  )
    .addOption(new Option("--procedure <name>", "how the seats deliberate (default: adaptive)").choices(PROCEDURES))
    .option("--mode <id>", "frame the question, such as historical")
    .option("-c, --continue [ref]", "follow on from the last Council, or from this one")
    .option("--stop-when-decided", "hold a vote, and spare the seats that can no longer change it")
    .option("--max-cost <dollars>", "stop before a call that could pass this", toNumber)
    .option("--dry-run", "show what would be sent to whom and its likely cost, and send nothing")
    .option("--json", "print the whole response as JSON");

/** Gives the result, or nothing after a dry run. */
async function hold(
  cli: Cli,
  args: string[],
  options: Options,
  kind?: QuestionKind,
): Promise<Verdict["result"] | undefined> {
  const nexus = libraryOf(cli.runtime);
  const { ref, words } = continuation(options.continue, args);
  const question = words.join(" ");
  const input = {
    continue: ref,
    kind,
    options: options.option,
    procedure: options.procedure ?? (options.stopWhenDecided ? "vote" : undefined),
    mode: options.mode,
    stop_when_decided: options.stopWhenDecided,
    max_cost_usd: options.maxCost,
    seats: options.model,
    council: options.council,
    files: options.file,
    documents: await readPipedInput(),
    signal: cli.signal,
  };
  const print = <Response>(response: Response, render: (response: Response, style: Style) => string): void => {
    if (options.json) cli.printJson(response);
    else cli.print(render(response, styleFor(process.stdout)));
  };
  if (options.dryRun) {
    print(await nexus.preview(question, input), renderPreview);
    return undefined;
  }
  const verdict = await withProgress((onProgress) => nexus.ask(question, { ...input, onProgress }));
  print(verdict, renderVerdict);
  return verdict.result;
}

export const ask: Define = (command, cli) => {
  withCouncilOptions(
    command.argument("[question...]").option("-o, --option <text>", "an answer to choose from (repeatable)", collect),
  )
    .addHelpText("after", "\nExits 0 with an answer, 3 without, 2 on an error.")
    .action(async (words: string[], options: Options) => {
      const result = await hold(cli, words, options);
      if (result) process.exitCode = result.answer === null ? 3 : 0;
    });
};

export const judge: Define = (command, cli) => {
  withCouncilOptions(command.argument("[claim...]"))
    .addHelpText("after", "\nExits 0 when two thirds accept, 1 when two thirds reject, 3 otherwise, 2 on an error.")
    .action(async (words: string[], options: Options) => {
      const result = await hold(cli, words, options, "proposition");
      if (result) process.exitCode = { accepted: 0, rejected: 1, undecided: 3 }[result.ruling ?? "undecided"];
    });
};
