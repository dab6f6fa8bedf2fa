import { invalid } from "../../../core/errors.ts";
import type { Screen } from "../../../games/engine/views.ts";
import { renderBoard, renderEvents, renderRules } from "../../cli/render-game.ts";
import type { Desk, Scene } from "../desk.ts";
import { PLACES } from "../places.ts";
import { block, glossary } from "../screen/entries.ts";
import { fold, styleAt } from "../screen/text.ts";
import { type Command, firstWord, warn } from "./command.ts";

const TABLES = PLACES.filter(({ game }) => game);
const MAX_UNDO = 50;
const TALL_BOARD = 20;
const MAX_REPEATED = 5;
const LOOKS = ["", "board", "status", "look", "who", "inventory"];
const HINT = "Type a move, or enough of it to be clear. Also: help, board, undo, new.";

function gameOf({ room }: Scene) {
  if (!room.saved.game) throw invalid("No game is on here. Type new to start one.");
  return room.saved.game;
}

/** The events stay in the scrollback. The board is always the last thing there, and only once. */
function draw({ room }: Scene, screen: Screen, news: Screen["events"] = []): void {
  if (news.length > 0 && screen.events.length > 0)
    room.show((width) => fold(renderEvents(screen, styleAt(width)), width));
  // A board that fills a small screen would hide what has just happened.
  const repeated = screen.board.split("\n").length > TALL_BOARD ? news.slice(-MAX_REPEATED) : [];
  const board = [screen.board, ...repeated.map(({ text }) => `» ${text}`)].join("\n");
  room.show((width) => fold(renderBoard({ ...screen, board }, styleAt(width)), width), { replaces: "board" });
}

/** Each move is kept as it is made, so Esc loses none. */
async function playOn(scene: Scene, from: Screen, news = [...from.events]): Promise<void> {
  const game = gameOf(scene);
  game.ref = from.game_ref;
  draw(scene, from, news);
  // A waiting model may have something to say before a person moves, so it is asked once more.
  for (let waiting = from.waiting_for; waiting !== null; ) {
    const next = await scene.call("game.advance", { game_ref: game.ref, seats: game.seats, max_moves: 1 });
    scene.desk.spend(next.usage);
    warn(scene, next);
    news.push(...next.events);
    if (next.game_ref !== game.ref) draw(scene, next, news);
    game.ref = next.game_ref;
    waiting = waiting === "human" || next.warnings ? null : next.waiting_for;
  }
}

async function deal(scene: Scene, game_id: string, seed: string): Promise<void> {
  const { desk, room, call } = scene;
  const listing = (await call("game.list", {})).games.find((game) => game.game_id === game_id);
  const models = desk.roster.sitters.filter(({ member }) => member.adapter_id !== "offline");
  const seats = models.slice(0, listing?.models_may_play ? listing.max_players - 1 : 0).map(({ seat }) => seat);
  const me = /^[\w.-]+$/.test(desk.nick) ? desk.nick : "operator";
  const screen = await call("game.start", { game_id, seed: seed || undefined, human_players: [me], seats });
  room.saved.game = { ref: screen.game_ref, seats, earlier: [] };
  room.note(`${screen.title}, with ${screen.players.join(", ")}. ${HINT}`);
  await playOn(scene, screen);
}

async function move(scene: Scene, text: string, player_id?: string): Promise<void> {
  const game = gameOf(scene);
  const screen = await scene.call("game.move", { game_ref: game.ref, text, player_id });
  game.earlier = [...game.earlier, game.ref].slice(-MAX_UNDO);
  await playOn(scene, screen);
}

/** Words for the table itself. Anything else is a move. */
async function play(scene: Scene, text: string): Promise<void> {
  const { room, call } = scene;
  const { game: game_id } = room.place;
  if (!game_id) throw invalid("This room has no game. /games lists them.");
  const [first, rest] = firstWord(text);
  const word = first.toLowerCase();
  if (word === "new") return deal(scene, game_id, rest);
  if (/^(?:help|rules|\?)$/.test(word) && !rest) {
    const rules = await call("game.rules", { game_id });
    return room.show(
      block((style) => `${renderRules({ ...rules, options: {} }, style)}\n\n${HINT}`),
      { fromTop: true },
    );
  }
  if (!text && !room.saved.game)
    return room.note("Type new to start a game against the roster, or help for the rules.");
  const game = gameOf(scene);
  if (word === "as") return move(scene, firstWord(rest)[1], firstWord(rest)[0]);
  if (word === "undo") game.ref = game.earlier.pop() ?? game.ref;
  else if (!LOOKS.includes(word)) return move(scene, word === "act" ? rest : text);
  const screen = await call("game.view", { game_ref: game.ref });
  // In an adventure, looking is a move.
  if (screen.legal_moves.includes(word)) return move(scene, text);
  if (rest) return draw(scene, await call("game.view", { game_ref: game.ref, player_id: rest }));
  await playOn(scene, screen, []);
}

async function moves({ room, runtime }: Desk, words: string): Promise<string[]> {
  const legal = room.saved.game ? (await runtime.call("game.view", { game_ref: room.saved.game.ref })).legal_moves : [];
  const lead = words && `${words} `;
  const next = [...legal, "new", "help", "board", "undo"].filter((each) => each.startsWith(lead));
  return [...new Set(next.map((each) => firstWord(each.slice(lead.length))[0]))];
}

const AT_A_TABLE = {
  usage: "[new|MOVE]",
  pace: "turn",
  complete: moves,
  run: play,
} as const;

export const GAME_COMMANDS: Command[] = [
  {
    name: "games",
    summary: "list the games",
    async run({ room, call }) {
      const listed = await call("game.list", {});
      const commandOf = (id: string): string => `/${TABLES.find(({ game }) => game === id)?.name.slice(1) ?? id}`;
      const rows = listed.games.map(({ game_id, summary }) => [`${commandOf(game_id)} new`, summary]);
      room.show(glossary(rows), { fromTop: true });
    },
  },
  {
    name: "game",
    summary: "play this room's game, as plain text does: new [SEED], help, board, undo, a move, or as PLAYER MOVE",
    ...AT_A_TABLE,
  },
  ...TABLES.map(({ name }) => ({ name: name.slice(1), summary: `play in ${name}`, rooms: [name], ...AT_A_TABLE })),
];
