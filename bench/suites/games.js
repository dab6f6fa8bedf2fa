// A stored move against a plain durable write, over JSONL, early and late in a long run of moves.
import { report, startRpc, tempDir } from "../measure.js";

const MOVES = 1100;
const WINDOW = 100;

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
const table =
  (id) =>
  (game_ref, player_id, [action, ...args]) => [`game.${id}.act`, { game_ref, player_id, action, args }];

const GAMES = {
  uno: table("uno"),
  monopoly: table("monopoly"),
  500: table("500"),
  blackjack: table("blackjack"),
  dork: table("dork"),
  mud: (mud_ref, player_id, [action, ...args]) => ["game.mud.act", { mud_ref, player_id, action, args }],
  un: (game_ref, _, [action, ...targets]) =>
    action === "turn" ? ["game.un.turn", { game_ref }] : ["game.un.act", { game_ref, action, targets }],
  long_shift: (game_ref, player_id, [choice_id]) => ["long.shift.act", { game_ref, player_id, choice_id }],
  psyche_chess: (game_ref, player_id, [move]) => ["psyche.chess.move", { game_ref, player_id, move }],
};

const nexus = startRpc(tempDir());
let notes = 0;
let luck = 1;
const pick = (items) => {
  luck = (luck * 48271) % 2147483647;
  return items[luck % items.length];
};

async function timed(...request) {
  const started = performance.now();
  const response = await nexus.call(...request);
  return { ms: performance.now() - started, ref: response.game_ref ?? response.mud_ref };
}

/** Random moves that keep one game going where it can. Each is timed beside a plain write. */
async function playOn(game, count) {
  const { game_id, min_players: player_count } = game;
  const human_players = ["Ann", "Bob", "Cy", "Di"].slice(0, player_count);
  const options = { uno: { points: 100_000 }, blackjack: { rounds: 100_000 }, un: { turns: 100_000 } }[game_id];
  const times = { move: [], write: [], games: 0 };
  for (let screen; times.move.length < count; ) {
    if (!screen || screen.outcome) {
      screen = await nexus.call("game.start", { game_id, human_players, player_count, options, seed: `deal ${luck}` });
      times.games += 1;
    }
    const mild = screen.legal_moves.filter((move) => !/^(resign|bankrupt|\w+_draw|bet \d\d|bid \d{3})/.test(move));
    const words = pick(mild.length > 0 ? mild : screen.legal_moves).split(" ");
    const { ms, ref } = await timed(...GAMES[game_id](screen.game_ref, screen.player_id, words));
    times.move.push(ms);
    times.write.push((await timed("world.create", { object_type: "note", payload: { text: `note ${notes++}` } })).ms);
    screen = await nexus.call("game.view", { game_ref: ref });
  }
  return times;
}

for (const game of (await nexus.call("game.list")).games) {
  // Without a warm-up the early moves would be the slow ones, and growth could hide behind them.
  await playOn(game, 400);
  const { move, write, games } = await playOn(game, MOVES);
  const relative = (from) => median(move.slice(from, from + WINDOW)) / median(write.slice(from, from + WINDOW));
  report(`${game.game_id}: a stored move`, median(move), "ms", { base: median(write), of: "a write", target: 3 });
  if (games === 1)
    report(`${game.game_id}: moves 1,000 to 1,100`, relative(1000), "writes", {
      base: relative(10),
      of: "moves 10 to 110",
    });
}
await nexus.stop();
