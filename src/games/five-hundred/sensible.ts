import { at, best, sum } from "../engine/helpers.ts";
import { RANKS } from "../playing-cards.ts";
import { bidsOver, type Contract } from "./contracts.ts";
import { isMisere, orderIn, type State, winning } from "./rules.ts";
import { heightOf, powerOf, suitOf } from "./tricks.ts";

const ACE = RANKS.indexOf("A");
/** What the kitty and a partner are good for. */
const HELP = 3;

function expectedTricks(hand: string[], { trump }: Contract): number {
  const order = { trump, jokerSuit: null };
  const worth = (card: string): number => {
    const height = heightOf(card, order);
    if (height >= ACE) return 1;
    if (suitOf(card, order) === trump) return 0.6;
    return height === ACE - 1 ? 0.4 : 0;
  };
  return HELP + sum(hand.map(worth)) - (trump ? 0 : 1);
}

function bid(state: State, seat: number): string[] {
  const spare = (contract: Contract): number => expectedTricks(at(state.hands, seat), contract) - contract.tricks;
  const caution = state.bid && state.bid.seat % 2 === seat % 2 ? 1 : 0;
  const safe = bidsOver(state.bid?.token).filter((contract) => contract.tricks > 0 && spare(contract) >= caution);
  return safe.length > 0 ? best(safe, spare).map(({ token }) => `bid ${token}`) : ["pass"];
}

export function sensible(state: State, seat: number, moves: string[]): string[] {
  if (state.phase === "bidding") return bid(state, seat);
  const order = orderIn(state);
  const cardsIn = (move: string): string[] => move.split(" ").slice(1, state.phase === "discard" ? 4 : 2);
  const power = (move: string, led: string | null = null): number =>
    sum(cardsIn(move).map((card) => powerOf(card, led, order)));
  const choices = moves.filter((move) => !move.startsWith("nominate"));
  const lowest = (some: string[]): string[] => best(some, (move) => -power(move));
  if (state.phase === "discard") return isMisere(state) ? best(choices, power) : lowest(choices);
  if (isMisere(state)) return lowest(choices);
  const top = winning(state);
  if (!top) {
    const drawsTrumps = seat === state.bid?.seat;
    return best(choices, (move) => (drawsTrumps || power(move) < 200 ? power(move) : 0));
  }
  const led = at(state.leads, -1);
  const winners = choices.filter((move) => power(move, led) > powerOf(top.card, led, order));
  if (top.seat % 2 === seat % 2 || winners.length === 0) return lowest(choices);
  const mayBeBeaten = state.trick.length < 3 && suitOf(at(cardsIn(at(winners, 0)), 0), order) === led;
  return mayBeBeaten ? best(winners, power) : lowest(winners);
}
