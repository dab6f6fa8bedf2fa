import type { Play, Start } from "../engine/game.ts";
import { amounts, at, nameOf, signed } from "../engine/helpers.ts";
import { faceOf } from "../playing-cards.ts";
import { CUT, isNatural, nextCard, pipsOf, type Shoe, totalOf } from "./cards.ts";

export type Hand = {
  cards: string[];
  bet: number;
  status: "active" | "stand" | "bust" | "blackjack" | "surrendered";
  result: "blackjack" | "win" | "push" | "loss" | "surrender" | null;
};

/** `insurance` is null until the player has answered the offer. */
export type Box = { bankroll: number; hands: Hand[]; insurance: number | null };

export type Blackjack = {
  phase: "betting" | "insurance" | "player_turns" | "round_complete" | "complete";
  round: number;
  shoe: Shoe;
  dealer: string[];
  boxes: Box[];
  /** What the house has won. */
  house: number;
};

export type State = Start & Blackjack;

const MIN_BET = 2;
const MAX_HANDS = 4;
/** The table limit, which keeps the list of bets short however rich a player gets. */
const MAX_BET = 2000;

export const isBroke = ({ bankroll, hands }: Box): boolean =>
  bankroll < MIN_BET && hands.every(({ result }) => result !== null);

export const activeHand = ({ hands }: Box): Hand | undefined => hands.find(({ status }) => status === "active");

export const isRevealed = ({ phase }: State): boolean => phase === "round_complete" || phase === "complete";

const faces = (cards: string[]): string => cards.map(faceOf).join(" ");

export const newShoe = ({ rng }: Play): Shoe => ({ order: [0, 1].map(() => rng.int(0, 2 ** 48)).join(""), dealt: 0 });

/** The first seat that has something to decide, or -1. */
export const waitingSeat = ({ phase, boxes }: State): number =>
  boxes.findIndex((box) => {
    if (phase === "betting") return box.hands.length === 0 && !isBroke(box);
    if (phase === "insurance") return box.insurance === null;
    return activeHand(box) !== undefined;
  });

function resultOf({ cards, status }: Hand, dealer: string[]): NonNullable<Hand["result"]> {
  if (status === "surrendered") return "surrender";
  if (status === "blackjack") return isNatural(dealer) ? "push" : "blackjack";
  if (status === "bust" || isNatural(dealer)) return "loss";
  const [own, theirs] = [totalOf(cards).total, totalOf(dealer).total];
  if (theirs > 21 || own > theirs) return "win";
  return own === theirs ? "push" : "loss";
}

const RETURNS = { blackjack: 2.5, win: 2, push: 1, surrender: 0.5, loss: 0 };

function settle(state: State, play: Play): void {
  const { dealer, boxes } = state;
  const contested = boxes.some(({ hands }) => hands.some(({ status }) => status === "stand"));
  while (contested && totalOf(dealer).total < 17) dealer.push(nextCard(state.shoe));
  play.say("dealer", `The dealer shows ${faces(dealer)}: ${isNatural(dealer) ? "blackjack" : totalOf(dealer).total}.`);
  for (const [seat, box] of boxes.entries()) {
    let staked = box.insurance ?? 0;
    let returned = isNatural(dealer) ? 3 * staked : 0;
    for (const hand of box.hands) {
      hand.result = resultOf(hand, dealer);
      if (hand.status === "active") hand.status = "stand";
      staked += hand.bet;
      returned += hand.bet * RETURNS[hand.result];
    }
    box.bankroll += returned;
    state.house += staked - returned;
    const results = box.hands.map(({ result }) => result).join(", ");
    if (results) play.say("settle", `${nameOf(state, seat)}: ${results} (${signed(returned - staked)}).`);
  }
  const left = boxes.filter((box) => !isBroke(box)).length;
  const over = left < Math.min(2, boxes.length) || state.round >= (state.options.rounds ?? 0);
  state.phase = over ? "complete" : "round_complete";
}

function dealRound(state: State, play: Play): void {
  const hands = state.boxes.flatMap((box) => box.hands);
  for (const _pass of [1, 2])
    for (const cards of [...hands.map((hand) => hand.cards), state.dealer]) cards.push(nextCard(state.shoe));
  for (const hand of hands) if (isNatural(hand.cards)) hand.status = "blackjack";
  const upcard = at(state.dealer, 0);
  for (const box of state.boxes) {
    const offered = pipsOf(upcard) === 1 && box.hands.some(({ bet }) => box.bankroll >= bet / 2);
    box.insurance = offered ? null : 0;
  }
  state.phase = "insurance";
  play.say("deal", `Round ${state.round} is dealt. The dealer shows ${faceOf(upcard)}.`);
}

/** Moves on through every phase in which nobody has anything left to decide. */
function proceed(state: State, play: Play): void {
  if (state.phase === "betting" && waitingSeat(state) === -1) dealRound(state, play);
  if (state.phase === "insurance" && waitingSeat(state) === -1) state.phase = "player_turns";
  if (state.phase === "player_turns" && (isNatural(state.dealer) || waitingSeat(state) === -1)) settle(state, play);
}

function dealTo(state: State, hand: Hand, last = false): void {
  hand.cards.push(nextCard(state.shoe));
  const { total } = totalOf(hand.cards);
  if (total > 21) hand.status = "bust";
  else if (total === 21 || last) hand.status = "stand";
}

function playHand(state: State, box: Box, verb: string | undefined): string {
  const hand = activeHand(box) as Hand;
  if (verb === "stand" || verb === "surrender") {
    hand.status = verb === "stand" ? "stand" : "surrendered";
    return `${verb}s on ${totalOf(hand.cards).total}`;
  }
  if (verb !== "hit") box.bankroll -= hand.bet;
  if (verb === "split") {
    const other = { ...hand, cards: hand.cards.splice(1) };
    box.hands.splice(box.hands.indexOf(hand) + 1, 0, other);
    for (const half of [hand, other]) dealTo(state, half, pipsOf(at(half.cards, 0)) === 1);
    return `splits: ${faces(hand.cards)} and ${faces(other.cards)}`;
  }
  if (verb === "double") hand.bet *= 2;
  dealTo(state, hand, verb === "double");
  return `${verb}s: ${faceOf(at(hand.cards, -1))} makes ${totalOf(hand.cards).total}${hand.status === "bust" ? ", bust" : ""}`;
}

export function legal(state: State, seat: number): string[] {
  const box = at(state.boxes, seat);
  if (state.phase === "round_complete") return ["new_round"];
  if (seat !== waitingSeat(state)) return [];
  if (state.phase === "betting") return amounts("bet", MIN_BET, Math.min(MAX_BET, box.bankroll), 2);
  if (state.phase === "insurance") return ["decline", "insurance"];
  const { cards, bet } = activeHand(box) as Hand;
  const moves = ["hit", "stand"];
  if (cards.length > 2) return moves;
  const isPair = pipsOf(at(cards, 0)) === pipsOf(at(cards, 1));
  if (box.bankroll >= bet) moves.push("double", ...(isPair && box.hands.length < MAX_HANDS ? ["split"] : []));
  return box.hands.length === 1 ? [...moves, "surrender"] : moves;
}

export function apply(state: State, seat: number, [verb, amount]: string[], play: Play): void {
  const box = at(state.boxes, seat);
  const say = (text: string): void => play.say(verb as string, `${nameOf(state, seat)} ${text}.`);
  if (verb === "new_round") {
    for (const each of state.boxes) Object.assign(each, { hands: [], insurance: 0 });
    Object.assign(state, { phase: "betting", dealer: [], round: state.round + 1 });
    const shuffles = state.shoe.dealt >= CUT;
    if (shuffles) state.shoe = newShoe(play);
    play.say("round", `Round ${state.round}. ${shuffles ? "The dealer shuffles. " : ""}Place your bets.`);
  } else if (verb === "bet") {
    box.bankroll -= Number(amount);
    box.hands.push({ cards: [], bet: Number(amount), status: "active", result: null });
    say(`bets ${amount}`);
  } else if (state.phase === "insurance") {
    box.insurance = verb === "insurance" ? at(box.hands, 0).bet / 2 : 0;
    box.bankroll -= box.insurance;
    say(box.insurance > 0 ? `insures for ${box.insurance}` : "declines insurance");
  } else say(playHand(state, box, verb));
  proceed(state, play);
}
