import { createInterface } from "node:readline";
import { NexusError } from "../../core/errors.ts";
import { harmless } from "../../core/text.ts";
import type { Screen } from "../../games/engine/views.ts";
import type { InputOf } from "../../runtime/runtime.ts";
import { redact } from "../../scrubber/scrub.ts";
import type { Cli } from "./cli.ts";
import { withProgress } from "./progress.ts";
import { renderBoard, renderEvents, renderRules } from "./render-game.ts";
import { styleFor, wrap } from "./style.ts";

type LineUp = Pick<InputOf<"game.advance">, "seats" | "council">;

const HELP = "Type a move, or enough of it to be clear. Also: help, board, undo, quit.";
const RETOLD_EVENTS = 8;

function resumeCommand({ game_ref }: Screen, { seats = [], council }: LineUp): string {
  const quoted = (word: string): string => (/^[\w.:/@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  const flags = [...(council ? ["--council", council] : []), ...seats.flatMap((seat) => ["-m", seat])];
  return redact(harmless(["nexus", "play", game_ref, ...flags].map(quoted).join(" ")));
}

/** Plays at the prompt until the game or the input ends, or the models have made `maxMoves` moves in a row. */
export async function playLoop(cli: Cli, opening: Screen, lineUp: LineUp, maxMoves: number): Promise<void> {
  const { runtime, signal } = cli;
  const style = styleFor(process.stdout);
  const earlier: Screen[] = [];
  const news: Screen["events"] = [];
  let screen = opening;
  const reader = createInterface({
    input: process.stdin,
    output: process.stdout,
    completer: (typed: string) => [screen.legal_moves.filter((move) => move.startsWith(typed)), typed],
    signal,
  });
  // At a terminal the reader swallows Ctrl-C, which must still stop a model in mid-turn.
  reader.on("SIGINT", () => process.emit("SIGINT"));
  const input = reader[Symbol.asyncIterator]();

  let lastToLook = opening.player_id;

  /** What was typed, or nothing once the player has left. */
  async function ask(prompt: string): Promise<string | undefined> {
    process.stdout.write("\n");
    reader.setPrompt(prompt);
    process.stdin.isTTY ? reader.prompt() : process.stdout.write(prompt);
    const { value, done } = await input.next();
    if (done || /^\s*(quit|exit)\s*$/i.test(value)) return undefined;
    if (!process.stdin.isTTY) cli.print(harmless(value));
    return value.trim();
  }

  /** People who share a terminal must not see each other's cards. Tells whether play goes on. */
  async function showBoard(): Promise<boolean> {
    const { shows_hand, player_id, outcome } = screen;
    if (shows_hand && !outcome && player_id !== lastToLook && process.stdin.isTTY && process.stdout.isTTY) {
      console.clear();
      cli.print(renderEvents({ ...screen, events: news.slice(-RETOLD_EVENTS) }, style));
      if ((await ask(`Pass the keyboard to ${player_id}, and press Enter. `)) === undefined) return false;
    }
    lastToLook = player_id;
    cli.print(renderBoard(screen, style));
    return true;
  }

  function arrive(next: Screen): void {
    screen = next;
    news.push(...next.events);
    if (next.events.length > 0) cli.print(renderEvents(next, style));
  }

  async function letModelsMove(): Promise<void> {
    const advance = () => ({ ...lineUp, game_ref: screen.game_ref, max_moves: 1 });
    for (let moves = 0; screen.waiting_for === "ai" && moves < maxMoves; moves += 1)
      arrive(await withProgress((onProgress) => runtime.call("game.advance", advance(), { signal, onProgress })));
    // A waiting model may have something to say before a person moves.
    if (screen.waiting_for === "human") arrive(await runtime.call("game.advance", advance(), { signal }));
  }

  /** Whether the board must be drawn again. */
  async function obey(text: string): Promise<boolean> {
    const command = text.toLowerCase();
    if (command === "help" || command === "?") {
      cli.print(`${renderRules(await runtime.call("game.rules", { game_id: screen.game_id }), style)}\n\n${HELP}`);
      return false;
    }
    if (command === "undo") {
      screen = earlier.pop() ?? screen;
      news.length = 0;
    }
    if (["undo", "board", ""].includes(command)) return true;
    try {
      const next = await runtime.call("game.move", { game_ref: screen.game_ref, text });
      earlier.push(screen);
      arrive(next);
    } catch (error) {
      if (!(error instanceof NexusError) || error.code !== "invalid_request") throw error;
      cli.print(style.paint("yellow", wrap(error.message, style.width).join("\n")));
      return false;
    }
    await letModelsMove();
    return true;
  }

  cli.print(`${style.paint("bold", screen.title)} · ${screen.players.join(", ")}\n${style.paint("dim", HELP)}\n`);
  try {
    arrive(opening);
    await letModelsMove();
    let goesOn = await showBoard();
    while (goesOn && screen.waiting_for === "human") {
      const text = await ask(`${screen.current_player}> `);
      if (text === undefined) break;
      if (await obey(text)) goesOn = await showBoard();
    }
  } finally {
    reader.close();
    if (!screen.outcome) cli.print(`\nSaved. To go on:\n${resumeCommand(screen, lineUp)}`);
  }
}
