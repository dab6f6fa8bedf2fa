import { InvalidArgumentError } from "commander";
import { invalid } from "../../../core/errors.ts";
import type { Cli, Define } from "../cli.ts";
import { collect, type SeatOptions, toNumber, withSeatOptions } from "../options.ts";
import { addCultureCommands } from "../play-culture.ts";
import { playLoop } from "../play-loop.ts";
import { withProgress } from "../progress.ts";
import { renderGames, renderMatches, renderRules } from "../render-game.ts";
import { styleFor } from "../style.ts";

interface Options extends SeatOptions {
  as?: string[];
  watch?: boolean;
  players?: number;
  seed?: string;
  set?: Record<string, number>;
  matches?: number;
  maxMoves: number;
  rules?: boolean;
  json?: boolean;
}

function addSetting(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const [name, value] = text.split("=");
  if (!name || value === undefined) throw new InvalidArgumentError("Write NAME=NUMBER");
  return { ...earlier, [name]: toNumber(value) };
}

async function run(cli: Cli, game_id: string | undefined, options: Options): Promise<void> {
  const { runtime } = cli;
  const show = <Response>(response: Response, render: (response: Response) => string): void =>
    options.json ? cli.printJson(response) : cli.print(render(response));
  if (game_id === undefined) return show(await runtime.call("game.list", {}), renderGames);
  if (options.rules)
    return show(await runtime.call("game.rules", { game_id }), (rules) => renderRules(rules, styleFor(process.stdout)));

  const lineUp = { seats: options.model, council: options.council };
  const deal = { game_id, seed: options.seed, options: options.set, ...lineUp };
  if (options.matches !== undefined) {
    const input = { ...deal, matches: options.matches, max_moves: options.maxMoves };
    const result = await withProgress((onProgress) =>
      runtime.call("game.match", input, { signal: cli.signal, onProgress }),
    );
    if (result.stopped) process.exitCode = 2;
    return show(result, renderMatches);
  }
  if (options.json) throw invalid("--json goes with --matches. To script a game, use `nexus call game.start`.");
  const human_players = options.watch ? [] : (options.as ?? ["operator"]);
  const opening = game_id.startsWith("object:")
    ? await runtime.call("game.view", { game_ref: game_id })
    : await runtime.call("game.start", { ...deal, human_players, player_count: options.players });
  await playLoop(cli, opening, lineUp, options.maxMoves);
}

export const play: Define = (command, cli) => {
  withSeatOptions(command.argument("[game]", "a game, or the ref of a saved one; without it, list the games"))
    .option("--as <name>", "your name; repeat it for several people at one keyboard", collect)
    .option("--watch", "take no seat")
    .option("--players <count>", "seats in all; the offline engine fills the free ones", toNumber)
    .option("--seed <text>", "repeat a deal")
    .option("--set <name=number>", "a game option, such as points=200 (repeatable)", addSetting)
    .option("--matches <count>", "pit the models against each other, and report", toNumber)
    .option("--max-moves <count>", "stop a game after this many moves by models", toNumber, 3000)
    .option("--rules", "show the rules, moves and options")
    .option("--json", "print the list, the rules or the report as JSON")
    .action((game: string | undefined, options: Options) => run(cli, game, options));
  addCultureCommands(command, cli);
};
