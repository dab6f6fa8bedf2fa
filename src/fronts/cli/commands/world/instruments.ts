import type { OutputOf } from "../../../../runtime/runtime.ts";
import { PRIMALITY } from "../../../../world/instruments/primality.ts";
import type { Define } from "../../cli.ts";
import { type SeatOptions, toNumber, withSeatOptions } from "../../options.ts";
import { styleFor, table, wrap } from "../../style.ts";
import { fullRef, short, show, subcommand } from "./shared.ts";

type MindsOptions = SeatOptions & { values?: number[]; question?: string; mode?: string };

const ROLES = ["proposes", "reproduces", "tries to refute"];

const numbers = (text: string, earlier: number[] = []): number[] => [
  ...earlier,
  ...text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(toNumber),
];

function renderRun(run: OutputOf<"three_minds.run">): string {
  const { width } = styleFor(process.stdout);
  const answers = run.answers.flatMap(({ member_id, response }, at) => [
    `${member_id} ${ROLES[at]}`,
    ...wrap(response, width),
    "",
  ]);
  const finding =
    run.composite_values.length > 0
      ? `Refuted by the instrument. Not prime: ${run.composite_values.join(", ")}.`
      : "Not refuted: the instrument found every value prime.";
  const next = table([
    ["Check it:", `nexus world three-minds verify ${short(run.integration_receipt_ref)}`],
    ["See it:", `nexus world graph ${short(run.final_hypothesis_ref)}`],
  ]);
  return [...answers, finding, next].join("\n");
}

export const instruments: Define = (command, cli) => {
  const instrument = command.command("instrument").description("run and check the admitted instruments");
  subcommand(instrument, "list", "list the instruments that may run").action(async () => {
    await show(cli, "instrument.list", {}, ({ instruments }) =>
      table(instruments.map((each) => [each.instrument_id, each.summary])),
    );
  });
  subcommand(instrument, "primality", "test integers, and store the result")
    .argument("<values...>", "whole numbers from 2 to 10000000", numbers)
    .action(async (values: number[]) => {
      await show(cli, "instrument.run", { instrument_id: PRIMALITY, input: { values } }, ({ bundle, result_ref }) => {
        const rows = bundle.execution.result.results.map(({ value, smallest_factor: factor }) => [
          String(value),
          factor ? `divisible by ${factor}` : "prime",
        ]);
        return `${table(rows)}\n${result_ref}`;
      });
    });
  subcommand(instrument, "verify <ref>", "run a stored result's input again and compare").action(
    async (ref: string) => {
      await show(cli, "instrument.verify", { result_ref: await fullRef(cli, ref) }, ({ matches }) =>
        matches
          ? "Verified: running it again gave the same result."
          : "Failed: running it again does not give this object.",
      );
    },
  );

  const minds = command.command("three-minds").description("have three seats test a claim that an instrument settles");
  withSeatOptions(subcommand(minds, "run", "hold a run (the default)", true))
    .option("--values <list>", "the integers that are claimed to be prime", numbers)
    .option("--question <text>", "what the seats are asked")
    .option("--mode <id>", "frame the question")
    .action(async ({ model, council, values, question, mode }: MindsOptions) => {
      await show(cli, "three_minds.run", { seats: model, council, values, question, mode }, renderRun);
    });
  subcommand(minds, "verify <receipt>", "check a run from its stored objects alone").action(async (receipt: string) => {
    await show(cli, "three_minds.verify", { integration_receipt_ref: await fullRef(cli, receipt) }, (outcome) =>
      (outcome.problems.length > 0
        ? ["Failed:", ...outcome.problems]
        : [`Verified: ${outcome.result_state}`, ...outcome.checks]
      ).join("\n  "),
    );
  });
};
