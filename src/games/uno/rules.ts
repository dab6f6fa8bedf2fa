import { plural } from "../../core/text.ts";
import type { Play, Start } from "../engine/game.ts";
import { at, nameOf, sum } from "../engine/helpers.ts";
import { COLORS, cardOf, DECK, faceOf, pointsOf } from "./cards.ts";

export type Uno = {
  phase: "play" | "drawn" | "challenge" | "complete";
  hands: string[][];
  /** The top of each pile is its last card. */
  draw_pile: string[];
  discards: string[];
  /** Null while an opening Wild has no colour. */
  color: string | null;
  direction: number;
  turn: number;
  dealer: number;
  drawn: string | null;
  /** Whether the player of the Wild Draw Four on top held the colour in play. */
  bluffed: boolean;
  /** The player on turn has called UNO ahead of playing. */
  called: boolean;
  /** The seat that is down to one card and has not called. */
  exposed: number | null;
  scores: number[];
  winner: number | null;
};

type State = Start & Uno;

const seatFrom = ({ players, direction }: State, seat: number, steps = 1): number =>
  (seat + steps * direction + 2 * players.length) % players.length;

function passTurn(state: State, steps = 1): void {
  Object.assign(state, { turn: seatFrom(state, state.turn, steps), phase: "play", drawn: null, called: false });
}

function take(state: State, seat: number, count: number, { rng }: Play): string[] {
  if (state.draw_pile.length < count)
    state.draw_pile.unshift(...rng.shuffle(state.discards.splice(0, state.discards.length - 1)));
  const cards = state.draw_pile.splice(-count).reverse();
  at(state.hands, seat).push(...cards);
  return cards;
}

function penalise(state: State, seat: number, count: number, play: Play): void {
  play.say("penalty", `${nameOf(state, seat)} draws ${plural(take(state, seat, count, play).length, "card")}.`);
}

/** What the top card does to the order of play, given that `turn` has just laid it. */
function resolve(state: State, rank: string, play: Play): void {
  if (rank === "reverse") state.direction *= -1;
  const next = seatFrom(state, state.turn);
  const skips = rank === "skip" || rank === "draw2" || (rank === "reverse" && state.players.length === 2);
  if (rank === "draw2") penalise(state, next, 2, play);
  else if (skips) play.say("skip", `${nameOf(state, next)} is skipped.`);
  passTurn(state, skips ? 2 : 1);
  if (rank === "wild4") state.phase = "challenge";
}

export function deal(start: Start, dealer: number, scores: number[], play: Play): Uno {
  const draw_pile = play.rng.shuffle(DECK);
  const hands = start.players.map(() => draw_pile.splice(-7));
  // A Wild Draw Four may not open, so it goes back under the pile.
  while (cardOf(at(draw_pile, -1)).rank === "wild4") draw_pile.unshift(draw_pile.pop() as string);
  const discards = draw_pile.splice(-1);
  const { card_id, color, rank } = cardOf(at(discards, 0));
  const state: State = {
    players: start.players,
    options: start.options,
    ...{
      hands,
      draw_pile,
      discards,
      dealer,
      scores,
      turn: dealer,
      direction: 1,
      color: color === "wild" ? null : color,
    },
    ...{ phase: "play", drawn: null, bluffed: false, called: false, exposed: null, winner: null },
  };
  play.say("deal", `${nameOf(state, dealer)} deals and turns up ${faceOf(card_id)}.`);
  // On an opening Reverse the dealer leads.
  if (rank === "reverse") state.direction = -1;
  else resolve(state, rank, play);
  return state;
}

function scoreHand(state: State, seat: number, rank: string, play: Play): void {
  if (rank === "draw2" || rank === "wild4") penalise(state, seatFrom(state, seat), rank === "draw2" ? 2 : 4, play);
  const points = sum(state.hands.flat().map(pointsOf));
  state.scores[seat] = at(state.scores, seat) + points;
  play.say("hand_won", `${nameOf(state, seat)} goes out and scores ${points}, for ${state.scores[seat]} in all.`);
  if (at(state.scores, seat) >= (state.options.points ?? 0))
    Object.assign(state, { phase: "complete", winner: seat, drawn: null });
  else Object.assign(state, deal(state, (state.dealer + 1) % state.players.length, state.scores, play));
}

function lay(state: State, seat: number, id: string, named: string | undefined, play: Play): void {
  const hand = at(state.hands, seat);
  const { color, rank } = cardOf(id);
  hand.splice(hand.indexOf(id), 1);
  state.bluffed = rank === "wild4" && hand.some((held) => cardOf(held).color === state.color);
  state.discards.push(id);
  state.color = named ?? color;
  play.say("play", `${nameOf(state, seat)} plays ${faceOf(id)}${named ? ` and names ${named}` : ""}.`);
  if (hand.length === 1 && !state.called) state.exposed = seat;
  if (hand.length === 0) scoreHand(state, seat, rank, play);
  else resolve(state, rank, play);
}

function answerDrawFour(state: State, seat: number, challenged: boolean, play: Play): void {
  const accused = seatFrom(state, seat, -1);
  const upheld = challenged && state.bluffed;
  const verdict = `${nameOf(state, accused)} ${upheld ? "was bluffing" : "played fair"}`;
  if (challenged) play.say("challenge", `${nameOf(state, seat)} challenges: ${verdict}.`);
  penalise(state, upheld ? accused : seat, challenged && !upheld ? 6 : 4, play);
  passTurn(state, upheld ? 0 : 1);
}

function plays(state: State, cards: string[]): string[] {
  const top = cardOf(at(state.discards, -1));
  return cards.map(cardOf).flatMap(({ card_id, color, rank }) => {
    if (color === "wild") return COLORS.map((named) => `play ${card_id} ${named}`);
    return state.color === null || color === state.color || rank === top.rank ? [`play ${card_id}`] : [];
  });
}

export function legal(state: State, seat: number): string[] {
  const { phase, exposed, drawn } = state;
  const calls = exposed === null ? [] : [exposed === seat ? "uno" : "catch"];
  if (seat !== state.turn) return calls;
  if (phase === "challenge") return ["accept", "challenge", ...calls];
  const hand = at(state.hands, seat);
  const playable = plays(state, phase === "play" ? hand : hand.filter((id) => id === drawn));
  if (hand.length === 2 && playable.length > 0 && !state.called) calls.push("uno");
  const naming = state.color === null ? COLORS.map((color) => `color ${color}`) : [];
  return [...playable, ...naming, phase === "play" ? "draw" : "pass", ...calls];
}

export function apply(state: State, seat: number, [verb, first = "", second]: string[], play: Play): void {
  const player = nameOf(state, seat);
  const { exposed } = state;
  if (verb === "uno") {
    play.say("uno", `${player} calls UNO!`);
    if (exposed === seat) state.exposed = null;
    else state.called = true;
    return;
  }
  // Any other move ends the chance to catch.
  state.exposed = null;
  if (verb === "catch" && exposed !== null) {
    play.say("catch", `${player} catches ${nameOf(state, exposed)} without a call.`);
    penalise(state, exposed, 2, play);
  } else if (verb === "play") lay(state, seat, first, second, play);
  else if (verb === "color") {
    state.color = first;
    play.say("color", `${player} names ${first}.`);
  } else if (verb === "draw") {
    Object.assign(state, { phase: "drawn", drawn: take(state, seat, 1, play)[0] ?? null, called: false });
    play.say("draw", state.drawn ? `${player} draws a card.` : `${player} finds no card left to draw.`);
  } else if (verb === "pass") {
    play.say("pass", `${player} passes.`);
    passTurn(state);
  } else answerDrawFour(state, seat, verb === "challenge", play);
}
