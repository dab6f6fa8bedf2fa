import type { Start } from "../engine/game.ts";
import { at, nameOf, sum } from "../engine/helpers.ts";
import { DEEDS, groupOf, HOTEL, housePrice, interestOn, type Square } from "./board.ts";
import type { Deck } from "./cards.ts";

export const BANK = -1;

export type Account = {
  cash: number;
  position: number;
  /** Failed rolls so far, or null when free. */
  jail: number | null;
  pardons: Deck[];
  bankrupt: boolean;
};

export type Bundle = { cash: number; items: string[] };

export type Monopoly = {
  accounts: Account[];
  /** What the bank has taken in, less what it has paid out. */
  bank: number;
  /** These three are by square id. A deed with no owner is the bank's. */
  owners: Record<string, number>;
  buildings: Record<string, number>;
  mortgaged: string[];
  /** The next card is first. */
  decks: Record<Deck, number[]>;
  mover: number;
  turn_number: number;
  last_roll: number[] | null;
  /** Doubles in a row this turn. */
  doubles: number;
  /** What follows once nothing is left to settle. */
  next: "roll" | "leave_jail" | "end_turn";
  offer: string | null;
  debts: { from: number; to: number; amount: number }[];
  /** Deeds that wait for an auction. The first is under the hammer. */
  lots: string[];
  auction: { bidders: number[]; price: number; leader: number | null } | null;
  trade: { from: number; to: number; give: Bundle; ask: Bundle; proposed: boolean } | null;
  /** Trades opened this turn. */
  trades: number;
};

export type State = Start & Monopoly;

const SUPPLY = { houses: 32, hotels: 12 };

export const partyName = (state: State, party: number): string => (party === BANK ? "the bank" : nameOf(state, party));

export const solventSeats = ({ accounts }: State): number[] =>
  accounts.flatMap(({ bankrupt }, seat) => (bankrupt ? [] : seat));

export const deedsOf = ({ owners }: State, seat: number): Square[] =>
  DEEDS.filter(({ square_id }) => owners[square_id] === seat);

export const levelOf = ({ buildings }: State, { square_id }: Square): number => buildings[square_id] ?? 0;

export const isMortgaged = ({ mortgaged }: State, { square_id }: Square): boolean => mortgaged.includes(square_id);

export const isBare = (state: State, square: Square): boolean =>
  groupOf(square).every((deed) => levelOf(state, deed) === 0);

export const heldInGroup = ({ owners }: State, square: Square, seat: number): number =>
  groupOf(square).filter(({ square_id }) => owners[square_id] === seat).length;

const ownsGroup = (state: State, square: Square, seat: number): boolean =>
  heldInGroup(state, square, seat) === groupOf(square).length;

export const redemptionOf = (square: Square): number => square.price / 2 + interestOn(square);

export function transfer(state: State, from: number, to: number, amount: number): void {
  for (const [party, change] of [
    [from, -amount],
    [to, amount],
  ] as const) {
    if (party === BANK) state.bank += change;
    else at(state.accounts, party).cash += change;
  }
}

/** The buildings that the bank has left. */
export function stock({ buildings }: State): typeof SUPPLY {
  const levels = Object.values(buildings);
  const hotels = levels.filter((level) => level === HOTEL).length;
  return { houses: SUPPLY.houses - (sum(levels) - HOTEL * hotels), hotels: SUPPLY.hotels - hotels };
}

export function rentOf(state: State, square: Square, dice: number): number {
  const owner = state.owners[square.square_id] as number;
  const held = heldInGroup(state, square, owner);
  if (square.kind === "station") return 25 * 2 ** (held - 1);
  if (square.kind === "utility") return dice * (held === 2 ? 10 : 4);
  const level = levelOf(state, square);
  return at(square.rents, level) * (level === 0 && ownsGroup(state, square, owner) ? 2 : 1);
}

/** Building is even across a whole, unmortgaged colour, and only from the bank's stock. */
function canBuild(state: State, square: Square, seat: number): boolean {
  const level = levelOf(state, square);
  if (square.kind !== "street" || level === HOTEL || !ownsGroup(state, square, seat)) return false;
  const even = groupOf(square).every((deed) => levelOf(state, deed) >= level && !isMortgaged(state, deed));
  return even && stock(state)[level === HOTEL - 1 ? "hotels" : "houses"] > 0;
}

/** What a player may do with their deeds. One who is in debt may only raise money. */
export function estateMoves(state: State, seat: number, inDebt: boolean): string[] {
  const cash = inDebt ? 0 : at(state.accounts, seat).cash;
  return deedsOf(state, seat).flatMap((square) => {
    const level = levelOf(state, square);
    const pledged = isMortgaged(state, square);
    const verbs = [
      cash >= housePrice(square) && canBuild(state, square, seat) && "build",
      level > 0 && groupOf(square).every((deed) => levelOf(state, deed) <= level) && "sell_house",
      !pledged && isBare(state, square) && "mortgage",
      pledged && cash >= redemptionOf(square) && "unmortgage",
    ];
    return verbs.flatMap((verb) => (verb ? `${verb} ${square.square_id}` : []));
  });
}

export function sellDownTo(state: State, seat: number, square: Square, level: number): void {
  transfer(state, BANK, seat, ((levelOf(state, square) - level) * housePrice(square)) / 2);
  if (level > 0) state.buildings[square.square_id] = level;
  else delete state.buildings[square.square_id];
}

/** A hotel becomes four houses. When the bank has too few, the colour is sold down evenly until it has enough. */
function sellBuilding(state: State, seat: number, square: Square): void {
  sellDownTo(state, seat, square, levelOf(state, square) - 1);
  while (stock(state).houses < 0) {
    const [tallest = square] = groupOf(square).toSorted((a, b) => levelOf(state, b) - levelOf(state, a));
    sellDownTo(state, seat, tallest, levelOf(state, tallest) - 1);
  }
}

/** Makes one of the `estateMoves`, and says what was done. */
export function manage(state: State, seat: number, verb: string, square: Square): string {
  const { square_id, name } = square;
  if (verb === "build") {
    transfer(state, seat, BANK, housePrice(square));
    state.buildings[square_id] = levelOf(state, square) + 1;
    return `builds a ${levelOf(state, square) === HOTEL ? "hotel" : "house"} on ${name}`;
  }
  if (verb === "sell_house") {
    sellBuilding(state, seat, square);
    return `sells a building on ${name}`;
  }
  if (verb === "mortgage") {
    transfer(state, BANK, seat, square.price / 2);
    state.mortgaged.push(square_id);
    return `mortgages ${name} for $${square.price / 2}`;
  }
  transfer(state, seat, BANK, redemptionOf(square));
  state.mortgaged = state.mortgaged.filter((id) => id !== square_id);
  return `pays $${redemptionOf(square)} to lift the mortgage on ${name}`;
}

/** Whoever receives a mortgaged deed owes the bank its interest at once. */
export function convey(state: State, square: Square, to: number): void {
  state.owners[square.square_id] = to;
  if (isMortgaged(state, square)) state.debts.push({ from: to, to: BANK, amount: interestOn(square) });
}
