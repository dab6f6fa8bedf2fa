import { at, sum } from "../engine/helpers.ts";
import { DEEDS, groupOf, housePrice, type Square, squareOf } from "./board.ts";
import { type Bundle, heldInGroup, isMortgaged, redemptionOf, type State } from "./estate.ts";
import { isPardon } from "./market.ts";
import { waiting } from "./rules.ts";

/** Cash kept back for rent. */
const RESERVE = 150;
/** A seat asks for a missing street only now and then, so as not to nag. */
const ASKS_EVERY = 7;

const othersHeld = (state: State, square: Square, seat: number): number =>
  heldInGroup(state, square, seat) - (state.owners[square.square_id] === seat ? 1 : 0);

const completes = (state: State, square: Square, seat: number): boolean =>
  square.kind === "street" && othersHeld(state, square, seat) === groupOf(square).length - 1;

function worth(state: State, { cash, items }: Bundle, seat: number, rival: number): number {
  const value = (square: Square): number => {
    const factor = completes(state, square, seat) ? 3 : completes(state, square, rival) ? 2 : 1;
    return square.price * (factor - (isMortgaged(state, square) ? 0.5 : 0));
  };
  return cash + sum(items.map((item) => (isPardon(item) ? 40 : value(squareOf(item)))));
}

const offerFor = ({ price }: Square): number => Math.ceil(price / 4) * 10;

/** The last street of a colour, if a rival holds it and it can be paid for. */
const wanted = (state: State, seat: number): Square | undefined =>
  DEEDS.find((deed) => {
    const rivalOwns = (state.owners[deed.square_id] ?? seat) !== seat;
    return rivalOwns && completes(state, deed, seat) && at(state.accounts, seat).cash >= offerFor(deed) + RESERVE;
  });

function wishes(state: State, seat: number, moves: string[]): (string | undefined)[] {
  const { trade, auction } = state;
  const { cash } = at(state.accounts, seat);
  const first = (verb: string, cost: (square: Square) => number): string | undefined =>
    moves.find((move) => move.startsWith(`${verb} `) && cash - cost(squareOf(at(move.split(" "), 1))) >= RESERVE);
  if (trade?.proposed)
    return [
      worth(state, trade.give, seat, trade.from) > worth(state, trade.ask, seat, trade.from) ? "accept" : "decline",
    ];
  const street = wanted(state, seat);
  if (trade)
    return ["propose", street && `ask ${street.square_id}`, street && `give_cash ${offerFor(street)}`, "cancel"];
  if (waiting(state).phase === "debt")
    return [...["mortgage", "sell_house"].map((verb) => first(verb, () => Number.NEGATIVE_INFINITY)), "bankrupt"];
  if (auction) {
    const lot = squareOf(at(state.lots, 0));
    const limit = Math.min(lot.price * (completes(state, lot, seat) ? 1.5 : 1), cash - RESERVE / 3);
    const raise = 10 * Math.ceil((limit - auction.price) / 30);
    return [auction.price + raise <= limit ? `bid ${auction.price + raise}` : undefined, "pass"];
  }
  const asks = street && state.trades === 0 && (state.turn_number / state.players.length) % ASKS_EVERY < 1;
  const opening = asks ? `trade ${state.players[state.owners[street.square_id] as number]}` : undefined;
  return ["buy", "pass", "use_card", first("unmortgage", redemptionOf), first("build", housePrice), opening, "roll"];
}

/** Buys what it lands on, builds when it can afford to, and pays well for the last street of a colour. */
export function sensible(state: State, seat: number, moves: string[]): string[] {
  const move = wishes(state, seat, moves).find((wish) => wish && moves.includes(wish));
  return move ? [move] : [];
}
