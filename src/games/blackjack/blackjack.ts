import type { Game } from "../engine/game.ts";
import { at, best, byPlayer, columns, framed, lines, nameOf, sum } from "../engine/helpers.ts";
import { cardOf, faceOf } from "../playing-cards.ts";
import { pipsOf, totalOf } from "./cards.ts";
import {
  activeHand,
  apply,
  type Blackjack,
  type Box,
  type Hand,
  isBroke,
  isRevealed,
  legal,
  newShoe,
  type State,
  waitingSeat,
} from "./rules.ts";

const handInView = (box: Box): Hand | undefined => activeHand(box) ?? box.hands[0];

const staked = ({ hands }: Box): number => sum(hands.map(({ bet }) => bet));

function statusOf(state: State, box: Box): string {
  if (isBroke(box)) return "broke";
  return isRevealed(state) ? "settled" : (handInView(box)?.status ?? "awaiting_bet");
}

function winnersOf(state: State): string[] {
  const solvent = state.players.filter((_, seat) => state.phase === "complete" && !isBroke(at(state.boxes, seat)));
  return best(solvent, (player) => at(state.boxes, state.players.indexOf(player)).bankroll);
}

function show(state: State) {
  const winners = winnersOf(state);
  return {
    phase: state.phase,
    round: state.round,
    dealer_revealed: isRevealed(state),
    dealer_hand: state.dealer.map((id, place) => (place === 0 || isRevealed(state) ? cardOf(id) : { hidden: true })),
    table: byPlayer(state, (seat) => {
      const box = at(state.boxes, seat);
      const cards = sum(box.hands.map((hand) => hand.cards.length));
      return { bankroll: box.bankroll, bet: staked(box), status: statusOf(state, box), cards };
    }),
    winner: winners.length === 1 ? winners[0] : null,
  };
}

function view(state: State, seat: number) {
  const box = at(state.boxes, seat);
  const { cards = [], result = null } = handInView(box) ?? {};
  const { total, soft } = totalOf(cards);
  return {
    ...show(state),
    bankroll: box.bankroll,
    bet: staked(box),
    insurance: box.insurance ?? 0,
    hand: cards.map(cardOf),
    hands: box.hands.map((hand) => ({ ...hand, cards: hand.cards.map(cardOf) })),
    hand_total: total,
    soft,
    status: statusOf(state, box),
    result,
  };
}

function described(cards: string[]): string {
  const { total, soft } = totalOf(cards);
  return cards.length === 0 ? "" : `${soft && total < 21 ? "soft " : ""}${total}`;
}

function draw(state: State, seat?: number): string {
  const rows = state.boxes.flatMap((box, each) => {
    const who = [each === waitingSeat(state) ? "▶" : " ", nameOf(state, each), box.bankroll];
    if (box.hands.length === 0) return [[...who, "", "", "", isBroke(box) ? "broke" : ""]];
    return box.hands.map(({ bet, cards, status, result }, split) => [
      ...(split === 0 ? who : ["", "", ""]),
      bet,
      cards.map(faceOf).join(" "),
      described(cards),
      result ?? (status === "active" ? "" : status),
    ]);
  });
  const dealer = state.dealer.map((id, place) => (place === 0 || isRevealed(state) ? faceOf(id) : "░░░"));
  const own = (seat === undefined ? undefined : activeHand(at(state.boxes, seat)))?.cards ?? [];
  return lines(
    `Round ${state.round} of ${state.options.rounds}`,
    dealer.length > 0 && `Dealer: ${isRevealed(state) ? described(state.dealer) : ""}\n${framed(dealer)}`,
    columns([["", "", "chips", "bet", "", "", ""], ...rows]),
    own.length > 0 && `Your hand: ${described(own)}\n${framed(own.map(faceOf))}`,
  );
}

/** The outline of basic strategy. */
function sensible(state: State, seat: number, moves: string[]): string[] {
  if (state.phase === "betting") return moves.slice(0, 10).slice(-6);
  const hand = activeHand(at(state.boxes, seat));
  if (state.phase !== "player_turns" || !hand) return moves.slice(0, 1);
  const { total, soft } = totalOf(hand.cards);
  const upcard = totalOf(state.dealer.slice(0, 1)).total;
  if (moves.includes("split") && [1, 8].includes(pipsOf(at(hand.cards, 0)))) return ["split"];
  if (moves.includes("double") && (total === 10 || total === 11) && total > upcard) return ["double"];
  if (moves.includes("surrender") && total === 16 && !soft && upcard >= 9) return ["surrender"];
  const standsOn = upcard <= 6 ? 12 : 17;
  return [total >= (soft ? 18 : standsOn) ? "stand" : "hit"];
}

export const blackjack: Game<Blackjack> = {
  schema: "nexus-blackjack/1",
  objectType: "blackjack_game_state",
  rules:
    "Get nearer to 21 than the dealer without going over. Court cards count 10 and an ace 1 or 11. Six decks; the dealer peeks for blackjack and stands on soft 17; a blackjack pays 3:2. Everybody starts with 200 chips. The last player with chips wins, or the richest after the final round.",
  actions: {
    "bet N": "Stake an even number of chips, up to 2,000.",
    hit: "Take a card.",
    stand: "Take no more.",
    double: "Double the bet and take exactly one card.",
    split: "Play two cards of equal value as two hands, up to four. Split aces get one card each.",
    surrender: "Give up your first two cards and half the bet.",
    insurance: "Against an ace, stake half your bet at 2:1 that the dealer has blackjack.",
    decline: "Take no insurance.",
    new_round: "Clear the table.",
  },
  options: { rounds: { value: 250, summary: "the last round" } },
  setup({ players }, play) {
    play.say("round", "Round 1. Place your bets.");
    const boxes = players.map(() => ({ bankroll: 200, hands: [], insurance: 0 }));
    return { phase: "betting", round: 1, shoe: newShoe(play), dealer: [], boxes, house: 0 };
  },
  turn(state) {
    if (!isRevealed(state)) return waitingSeat(state);
    // A person who is still in clears the table, so that they get to see how the round ended.
    const stillIn = (player: string, seat: number) =>
      state.controllers[player] === "human" && !isBroke(at(state.boxes, seat));
    const person = state.players.findIndex(stillIn);
    return person === -1 ? state.boxes.findIndex((box) => !isBroke(box)) : person;
  },
  legal,
  sensible,
  apply,
  outcome(state) {
    if (state.phase !== "complete") return null;
    const winners = winnersOf(state);
    const chips = Math.max(...state.boxes.map(({ bankroll }) => bankroll));
    const text =
      winners.length > 0 ? `Richest at the end, with ${chips} chips: ${winners.join(", ")}.` : "The house wins.";
    return { winners, text };
  },
  show,
  view,
  draw,
};
