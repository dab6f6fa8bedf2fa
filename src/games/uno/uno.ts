import { plural } from "../../core/text.ts";
import type { Game, Table } from "../engine/game.ts";
import { at, best, byPlayer, columns, framed, lines, nameOf } from "../engine/helpers.ts";
import { COLORS, cardOf, DECK, faceOf, pointsOf } from "./cards.ts";
import { apply, deal, legal, type Uno } from "./rules.ts";

type State = Table & Uno;

const RANK_NAMES: Record<string, string> = { "+2": "draw2", rev: "reverse", "+4": "wild4", "wild+4": "wild4" };

const sorted = (hand: string[]): string[] => hand.toSorted((a, b) => DECK.indexOf(a) - DECK.indexOf(b));

const show = (state: State) => ({
  phase: state.phase,
  top_card: cardOf(at(state.discards, -1)),
  active_color: state.color,
  scores: byPlayer(state, (seat) => at(state.scores, seat)),
  winner: state.players[state.winner ?? -1] ?? null,
});

function sensible(state: State, seat: number, moves: string[]): string[] {
  const call = moves.find((move) => move === "uno" || move === "catch");
  if (call) return [call];
  if (state.phase === "challenge") return ["accept", "accept", "challenge"];
  const hand = at(state.hands, seat).map(cardOf);
  const worth = (move: string): number => {
    const [, id = "", named] = move.split(" ");
    const held = hand.filter(({ color }) => color === (named ?? cardOf(id).color)).length;
    return named ? held - (id.startsWith("wild4") ? 200 : 100) : 5 * held + pointsOf(id);
  };
  const playable = moves.filter((move) => move.startsWith("play"));
  return best(playable, worth);
}

/** A card may be named by its face, as in `red 7` or `wild blue`, since its two copies are alike. */
function read(words: string[], state: State, seat: number): string[] {
  const named = words.slice(words[0] === "play" ? 1 : 0).map((word) => RANK_NAMES[word] ?? word);
  const [first = "", second = ""] = named;
  const id = at(state.hands, seat).find((held) => {
    const { color, rank } = cardOf(held);
    const wanted = color === "wild" ? rank === first && COLORS.includes(second) : color === first && rank === second;
    return wanted && (state.phase !== "drawn" || held === state.drawn);
  });
  if (!id || named.length !== 2) return words;
  return id.startsWith("wild") ? ["play", id, second] : ["play", id];
}

function draw(state: State, seat?: number): string {
  const top = at(state.discards, -1);
  const seats = state.hands.map((hand, each) => [
    each === state.turn && !state.completed ? "▶" : " ",
    nameOf(state, each),
    `${"▮".repeat(Math.min(hand.length, 20))} ${plural(hand.length, "card")}`,
    plural(at(state.scores, each), "point"),
  ]);
  const colour = state.color ? `colour in play: ${state.color}` : "any colour";
  return lines(
    framed([faceOf(top)]).replace("│\n", `│  ${colour} · play runs ${state.direction > 0 ? "down" : "up"} the list\n`),
    columns(seats),
    seat !== undefined && `Your hand:\n${framed(sorted(at(state.hands, seat)).map(faceOf), 7)}`,
    seat === state.turn && state.drawn !== null && `You drew ${faceOf(state.drawn)}.`,
  );
}

export const uno: Game<Uno> = {
  schema: "nexus-uno/1",
  objectType: "uno_game_state",
  rules:
    "Match the top card by colour or rank, or play a wild. Whoever goes out scores the cards left in the other hands, and the first to the target wins. A Wild Draw Four is fair only when you hold no card of the colour in play. Penalties do not stack.",
  actions: {
    "play CARD [COLOR]": "Play a card. Name a colour with a wild.",
    draw: "Draw one card, which you may then play.",
    pass: "Keep the card that you drew.",
    uno: "Call UNO, just before or after you play your second-last card.",
    catch: "Catch a player with one card who has not called. They draw two.",
    accept: "Take a Wild Draw Four.",
    challenge: "Doubt a Wild Draw Four. A bluffer draws four; if it was fair, you draw six.",
    "color COLOR": "Name the colour of a Wild that opens the hand.",
  },
  options: { points: { value: 500, summary: "the score that wins; 0 plays one hand" } },
  setup(start, play) {
    const scores = start.players.map(() => 0);
    return deal(start, start.players.length - 1, scores, play);
  },
  turn: (state) => state.turn,
  legal,
  sensible,
  read,
  apply,
  outcome(state) {
    if (state.winner === null) return null;
    const winner = nameOf(state, state.winner);
    return { winners: [winner], text: `${winner} wins with ${state.scores[state.winner]} points.` };
  },
  show,
  hiddenHands: true,
  view: (state, seat) => ({
    ...show(state),
    hand: sorted(at(state.hands, seat)).map(cardOf),
    opponent_card_counts: Object.fromEntries(
      state.hands.map((hand, other) => [nameOf(state, other), hand.length]).toSpliced(seat, 1),
    ),
    drawn_card_id: seat === state.turn ? state.drawn : null,
  }),
  draw,
};
