import { plural } from "../../core/text.ts";
import type { Play, Start } from "../engine/game.ts";
import { at, best, nameOf, seatsAfter, signed } from "../engine/helpers.ts";
import { faceOf, SUITS } from "../playing-cards.ts";
import { bidsOver, type Contract, contractOf, contractScore } from "./contracts.ts";
import { DECK, followers, JOKER, type Order, powerOf, suitOf } from "./tricks.ts";

export type FiveHundred = {
  phase: "bidding" | "discard" | "play" | "complete";
  dealer: number;
  turn: number;
  hands: string[][];
  kitty: string[];
  passed: number[];
  bid: { seat: number; token: string } | null;
  /** The suit that the declarer gave the Joker in a hand without trumps. */
  joker_suit: string | null;
  trick: { seat: number; card: string }[];
  /** The suit of each trick so far, the open one last. */
  leads: string[];
  played: string[];
  /** By team: seats 0 and 2 are team 0. */
  tricks: number[];
  scores: number[];
  winner: number | null;
};

export type State = Start & FiveHundred;

const GAME = 500;

export const teamName = (state: Start, team: number): string => `${nameOf(state, team)} and ${nameOf(state, team + 2)}`;

export const contractIn = ({ phase, bid }: State): Contract | null =>
  bid && phase !== "bidding" ? contractOf(bid.token) : null;

export const orderIn = (state: State): Order => ({
  trump: contractIn(state)?.trump ?? null,
  jokerSuit: state.joker_suit,
});

export const isMisere = (state: State): boolean => contractIn(state)?.tricks === 0;

/** In Misère the declarer's partner takes no part. */
export const sitsOut = (state: State, seat: number): boolean => isMisere(state) && (seat + 2) % 4 === state.bid?.seat;

/** The card that is winning the open trick. */
export const winning = (state: State): FiveHundred["trick"][number] | undefined =>
  best(state.trick, ({ card }) => powerOf(card, at(state.leads, -1), orderIn(state)))[0];

export function deal(start: Start, dealer: number, scores: number[], play: Play): FiveHundred {
  const kitty = play.rng.shuffle(DECK);
  const hands = start.players.map(() => kitty.splice(-10));
  play.say("deal", `${nameOf(start, dealer)} deals.`);
  const untouched = { passed: [], bid: null, joker_suit: null, trick: [], leads: [], played: [], tricks: [0, 0] };
  return { ...untouched, phase: "bidding", dealer, turn: (dealer + 1) % 4, hands, kitty, scores, winner: null };
}

function redeal(state: State, play: Play): void {
  Object.assign(state, deal(state, (state.dealer + 1) % 4, state.scores, play));
}

function callOrPass(state: State, seat: number, token: string | undefined, play: Play): void {
  if (token) state.bid = { seat, token };
  else state.passed.push(seat);
  play.say("bid", `${nameOf(state, seat)} ${token ? `bids ${token}` : "passes"}.`);
  const { bid, passed } = state;
  if (passed.length === 4) redeal(state, play);
  else if (bid && passed.length === 3) {
    Object.assign(state, { phase: "discard", turn: bid.seat });
    at(state.hands, bid.seat).push(...state.kitty.splice(0));
    play.say("contract", `${nameOf(state, bid.seat)} has the contract, ${bid.token}, and takes the kitty.`);
  } else state.turn = seatsAfter(state, seat).find((next) => !passed.includes(next)) as number;
}

function scoreHand(state: State, team: number, contract: Contract, play: Play): void {
  const taken = at(state.tricks, team);
  const gained = contractScore(contract, taken);
  const defence = contract.tricks === 0 ? 0 : 10 * at(state.tricks, 1 - team);
  state.scores = state.scores.map((score, each) => score + (each === team ? gained : defence));
  const result = `${gained > 0 ? "make" : "fail"} ${contract.token} with ${plural(taken, "trick")}`;
  play.say("score", `${teamName(state, team)} ${result}: ${signed(gained)}. The defence scores ${defence}.`);
  // Only a contract ends the game: tricks taken in defence cannot win it.
  const score = at(state.scores, team);
  if (gained > 0 && score >= GAME) Object.assign(state, { phase: "complete", winner: team });
  else if (score <= -GAME) Object.assign(state, { phase: "complete", winner: 1 - team });
  else redeal(state, play);
}

function playCard(state: State, seat: number, card: string, named: string | undefined, play: Play): void {
  state.hands[seat] = at(state.hands, seat).filter((held) => held !== card);
  if (state.trick.length === 0) state.leads.push(named ?? suitOf(card, orderIn(state)) ?? "none");
  state.trick.push({ seat, card });
  play.say("play", `${nameOf(state, seat)} plays ${faceOf(card)}${named ? ` and calls for ${named}` : ""}.`);
  state.turn = seatsAfter(state, seat).find((next) => !sitsOut(state, next)) as number;
  if (state.turn !== at(state.trick, 0).seat) return;

  const taker = winning(state)?.seat as number;
  state.tricks[taker % 2] = at(state.tricks, taker % 2) + 1;
  state.played.push(...state.trick.splice(0).map((laid) => laid.card));
  state.turn = taker;
  play.say("trick", `${nameOf(state, taker)} takes the trick.`);
  const declarer = state.bid?.seat as number;
  if (state.leads.length === 10 || (isMisere(state) && taker === declarer))
    scoreHand(state, declarer % 2, contractIn(state) as Contract, play);
}

/** A Joker of no suit is led by calling for a suit that has not been led, or else as the last card. */
function openings(state: State, hand: string[]): string[] {
  const plain = hand.map((card) => `play ${card}`);
  if (!hand.includes(JOKER) || suitOf(JOKER, orderIn(state)) !== null || hand.length === 1) return plain;
  const unled = SUITS.filter((suit) => !state.leads.includes(suit));
  return [
    ...plain.filter((move) => move !== `play ${JOKER}`),
    ...unled.map((suit) => `play ${JOKER} ${suit}`),
    ...(state.leads.length === 0 ? SUITS.map((suit) => `nominate ${suit}`) : []),
  ];
}

function discards(hand: string[]): string[] {
  const cards = hand.toSorted();
  return cards.flatMap((first, i) =>
    cards
      .slice(i + 1)
      .flatMap((second, j) => cards.slice(i + j + 2).map((third) => `discard ${first} ${second} ${third}`)),
  );
}

export function legal(state: State, seat: number): string[] {
  if (seat !== state.turn) return [];
  const hand = at(state.hands, seat);
  if (state.phase === "bidding") return ["pass", ...bidsOver(state.bid?.token).map(({ token }) => `bid ${token}`)];
  if (state.phase === "discard") return discards(hand);
  if (state.trick.length === 0) return openings(state, hand);
  return followers(hand, at(state.leads, -1), orderIn(state), isMisere(state)).map((card) => `play ${card}`);
}

export function apply(state: State, seat: number, [verb, ...args]: string[], play: Play): void {
  if (verb === "play") playCard(state, seat, at(args, 0), args[1], play);
  else if (verb === "nominate") {
    state.joker_suit = at(args, 0);
    play.say("nominate", `${nameOf(state, seat)} makes the Joker the highest of ${args[0]}.`);
  } else if (verb === "discard") {
    state.hands[seat] = at(state.hands, seat).filter((card) => !args.includes(card));
    Object.assign(state, { kitty: args, phase: "play" });
    play.say("discard", `${nameOf(state, seat)} puts three cards away.`);
  } else callOrPass(state, seat, args[0], play);
}
