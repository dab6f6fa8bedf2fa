import type { Command } from "commander";
import { oneLine, shorten } from "../../../../core/text.ts";
import type { STAGES, STATES } from "../../../../world/lineage/kinds.ts";
import type { Define } from "../../cli.ts";
import { collect, toNumber } from "../../options.ts";
import { asMermaid, asTree } from "./draw-graph.ts";
import { fullRef, fullRefs, jsonObject, listing, noteScrub, short, show, subcommand } from "./shared.ts";

type Limit = { limit?: number };
type ExperimentOptions = { method: string; stage: string; after?: string } & Partial<
  Record<"hypothesis" | "input" | "result", string[]>
>;

const upperCase = (text: string): string => text.toUpperCase();
const brief = (text: string): string => shorten(oneLine(text), 80);
const limited = (command: Command): Command => command.option("--limit <count>", "how many, up to 50", toNumber);

export const lineage: Define = (command, cli) => {
  const optionalRef = async (ref?: string): Promise<string | undefined> => ref && fullRef(cli, ref);

  subcommand(command, "graph <ref>", "show what an object rests on, and what follows from it")
    .option("--depth <steps>", "how far to look (default: 4)", toNumber)
    .option("--mermaid", "print a Mermaid flowchart")
    .action(async (ref: string, { depth, mermaid }: { depth?: number; mermaid?: boolean }) => {
      await show(cli, "world.graph", { object_ref: await fullRef(cli, ref), depth }, mermaid ? asMermaid : asTree);
    });

  subcommand(command, "relate <source> <type> <target>", "record a relation, such as: REF cites REF")
    .option("--metadata <json>", "a JSON object to keep with it", "{}")
    .action(async (source: string, relation_type: string, target: string, options: { metadata: string }) => {
      const ends = { source_ref: await fullRef(cli, source), target_ref: await fullRef(cli, target) };
      const input = { relation_type, ...ends, metadata: jsonObject(options.metadata, "--metadata") };
      noteScrub(
        (await show(cli, "world.relation.create", input, ({ relation }) => relation.object_id)).secret_scrub.changed,
      );
    });

  limited(subcommand(command, "relations [words...]", "search relations"))
    .option("--type <type>", "only this type")
    .option("--source <ref>", "only from this object")
    .option("--target <ref>", "only to this object")
    .action(
      async (
        words: string[],
        { type, source, target, limit }: Limit & Partial<Record<"type" | "source" | "target", string>>,
      ) => {
        const ends = { source_ref: await optionalRef(source), target_ref: await optionalRef(target) };
        await show(
          cli,
          "world.relation.search",
          { query: words.join(" "), relation_type: type, ...ends, limit },
          ({ matches }) => {
            const rows = matches.map(({ object_id, payload }) => [
              short(object_id),
              short(payload.source_ref),
              payload.relation_type,
              short(payload.target_ref),
            ]);
            return listing(["ref", "source", "type", "target"], rows, "No relation matches.");
          },
        );
      },
    );

  subcommand(command, "hypothesis <statement...>", "propose a hypothesis, or follow one with its next state")
    .option("--state <state>", "proposed, active, challenged or retired", upperCase, "PROPOSED")
    .option("--after <ref>", "the hypothesis that it follows")
    .option("--evidence <ref>", "an object that bears on it (repeatable)", collect)
    .action(
      async (words: string[], { state, after, evidence }: { state: string; after?: string; evidence?: string[] }) => {
        const refs = {
          evidence_refs: await fullRefs(cli, evidence),
          previous_hypothesis_ref: await optionalRef(after),
        };
        const input = { statement: words.join(" "), state, ...refs };
        noteScrub(
          (await show(cli, "world.hypothesis.create", input, ({ hypothesis }) => hypothesis.object_id)).secret_scrub
            .changed,
        );
      },
    );

  limited(subcommand(command, "hypotheses [words...]", "search hypotheses"))
    .option("--state <state>", "only in this state", upperCase)
    .action(async (words: string[], { state, limit }: Limit & { state?: (typeof STATES)[number] }) => {
      await show(cli, "world.hypothesis.search", { query: words.join(" "), state, limit }, ({ matches }) => {
        const rows = matches.map(({ object_id, payload }) => [
          short(object_id),
          payload.state,
          brief(payload.statement),
        ]);
        return listing(["ref", "state", "statement"], rows, "No hypothesis matches.");
      });
    });

  subcommand(command, "experiment <title...>", "plan an experiment, or follow one with its next stage")
    .requiredOption("--method <text>", "how it is done")
    .option("--stage <stage>", "planned, observed or closed", upperCase, "PLANNED")
    .option("--after <ref>", "the experiment that it follows")
    .option("--hypothesis <ref>", "a hypothesis that it tests (repeatable)", collect)
    .option("--input <ref>", "an object that goes in (repeatable)", collect)
    .option("--result <ref>", "an object that came out (repeatable)", collect)
    .action(async (words: string[], options: ExperimentOptions) => {
      const input = {
        title: words.join(" "),
        method: options.method,
        stage: options.stage,
        hypothesis_refs: await fullRefs(cli, options.hypothesis),
        input_refs: await fullRefs(cli, options.input),
        result_refs: await fullRefs(cli, options.result),
        previous_experiment_ref: await optionalRef(options.after),
      };
      const { secret_scrub } = await show(
        cli,
        "world.experiment.create",
        input,
        ({ experiment }) => experiment.object_id,
      );
      noteScrub(...Object.values(secret_scrub));
    });

  limited(subcommand(command, "experiments [words...]", "search experiments"))
    .option("--stage <stage>", "only at this stage", upperCase)
    .action(async (words: string[], { stage, limit }: Limit & { stage?: (typeof STAGES)[number] }) => {
      await show(cli, "world.experiment.search", { query: words.join(" "), stage, limit }, ({ matches }) => {
        const rows = matches.map(({ object_id, payload }) => [short(object_id), payload.stage, brief(payload.title)]);
        return listing(["ref", "stage", "title"], rows, "No experiment matches.");
      });
    });

  limited(subcommand(command, "history", "list where Councils sat and objects moved")).action(
    async ({ limit }: Limit) => {
      await show(cli, "world.mode.history", { limit }, ({ events }) => {
        const rows = events.map(({ event_ref, kind, region_id, mode_id }) => [
          short(event_ref),
          kind,
          region_id,
          mode_id ?? "",
        ]);
        return listing(["ref", "event", "region", "mode"], rows, "Nothing has happened yet.");
      });
    },
  );
};
