import { Argument, type Command } from "commander";
import type { OutputOf } from "../../runtime/runtime.ts";
import { keysOf, OPEN_MIC } from "../../society/culture/activities.ts";
import type { Cli } from "./cli.ts";
import type { SeatOptions } from "./options.ts";
import { withProgress } from "./progress.ts";
import { styleFor, table, wrap } from "./style.ts";

type Options = SeatOptions & { json?: boolean };

export function renderPortfolio({ counts, milestones, has_history }: OutputOf<"progression.portfolio">): string {
  const done = Object.entries(counts).flatMap(([id, count]) => (count > 0 ? [[id, String(count)]] : []));
  const reached = milestones.map(({ milestone_id }) => milestone_id).join(", ");
  return has_history ? table([...done, ["milestones", reached]]) : "Nothing yet.";
}

/** `play open-mic` and `play portfolio`. They take their seats and `--json` from `play`. */
export function addCultureCommands(play: Command, cli: Cli): void {
  async function members() {
    const { model: seats, council } = play.opts<Options>();
    return (await cli.runtime.call("seats.resolve", { seats, council })).members;
  }

  function show(name: string, response: object, body: string): void {
    if (play.opts<Options>().json) cli.printJson(response);
    else cli.print(`${styleFor(process.stdout).paint("bold", name)}\n${body}\n`);
  }

  play
    .command("open-mic")
    .description("have each seat named with -m perform")
    .addArgument(new Argument("<kind>").choices(keysOf(OPEN_MIC)))
    .argument("<subject...>")
    .action(async (kind: keyof typeof OPEN_MIC, words: string[]) => {
      for (const member of await members()) {
        const input = { member, kind, prompt: words.join(" ") };
        const response = await withProgress((onProgress) =>
          cli.runtime.call("culture.open_mic.perform", input, { signal: cli.signal, onProgress }),
        );
        show(
          member.member_id,
          response,
          wrap(response.performance.payload.text, styleFor(process.stdout).width).join("\n"),
        );
      }
    });

  play
    .command("portfolio")
    .description("show what each seat named with -m has done")
    .action(async () => {
      for (const { member_id: actor_id, model_id } of await members()) {
        const response = await cli.runtime.call("progression.portfolio", { actor_id, model_id });
        show(actor_id, response, renderPortfolio(response));
      }
    });
}
