import type { Play, Start } from "../engine/game.ts";
import { at, nameOf, seatsAfter, sum } from "../engine/helpers.ts";
import { BAIL, squareOf } from "./board.ts";
import { DECKS, type Deck, PARDON } from "./cards.ts";
import {
  BANK,
  convey,
  deedsOf,
  estateMoves,
  type Monopoly,
  manage,
  partyName,
  type State,
  sellDownTo,
  solventSeats,
  transfer,
} from "./estate.ts";
import { auctionMoves, bidOrPass, negotiate, openAuction, openTrade, tradeMoves, tradeOpenings } from "./market.ts";
import { roll, travel } from "./movement.ts";

export function setup({ players }: Start, play: Play): Monopoly {
  const shuffled = (deck: Deck): number[] => play.rng.shuffle([...DECKS[deck].keys()]);
  play.say("start", "Everybody starts on GO with $1500.");
  return {
    accounts: players.map(() => ({ cash: 1500, position: 0, jail: null, pardons: [], bankrupt: false })),
    decks: { chance: shuffled("chance"), chest: shuffled("chest") },
    ...{ bank: 0, owners: {}, buildings: {}, mortgaged: [], mover: 0, turn_number: 1, last_roll: null, doubles: 0 },
    ...{ next: "roll", offer: null, debts: [], lots: [], auction: null, trade: null, trades: 0 },
  };
}

/** What play waits for, and from whom. */
export function waiting(state: State) {
  const { trade, auction, mover } = state;
  const [debt] = state.debts;
  if (solventSeats(state).length === 1) return { phase: "complete", seat: mover } as const;
  if (trade) return { phase: "trade", seat: trade.proposed ? trade.to : trade.from } as const;
  if (debt) return { phase: "debt", seat: debt.from } as const;
  if (auction) return { phase: "auction", seat: at(auction.bidders, 0) } as const;
  return { phase: state.offer ? "property_offer" : "await_roll", seat: mover } as const;
}

/** Pays what can be paid and moves play on, until somebody has to decide something. */
function settle(state: State, play: Play): void {
  while (!state.trade && !state.auction && solventSeats(state).length > 1) {
    const [debt] = state.debts;
    if (debt) {
      const { from, to, amount } = debt;
      if (from !== BANK && at(state.accounts, from).cash < amount) return;
      transfer(state, from, to, amount);
      state.debts.shift();
      if (from !== BANK) play.say("pay", `${nameOf(state, from)} pays ${partyName(state, to)} $${amount}.`);
    } else if (state.lots.length > 0) openAuction(state, play);
    else if (state.offer || state.next === "roll") return;
    else if (state.next === "leave_jail") {
      at(state.accounts, state.mover).jail = null;
      state.next = "end_turn";
      travel(state, sum(state.last_roll ?? []), play);
    } else {
      const mover = seatsAfter(state, state.mover).find((seat) => !at(state.accounts, seat).bankrupt);
      Object.assign(state, { mover, turn_number: state.turn_number + 1, doubles: 0, trades: 0, next: "roll" });
    }
  }
}

/** The creditor gets what there is and no more, mortgages included. The bank auctions what it gets. */
function goBankrupt(state: State, seat: number, play: Play): void {
  const account = at(state.accounts, seat);
  const { to } = at(state.debts, 0);
  state.debts = state.debts.filter((debt) => debt.from !== seat && debt.to !== seat);
  for (const deed of deedsOf(state, seat)) {
    sellDownTo(state, seat, deed, 0);
    if (to !== BANK) convey(state, deed, to);
    else {
      delete state.owners[deed.square_id];
      state.mortgaged = state.mortgaged.filter((id) => id !== deed.square_id);
      state.lots.push(deed.square_id);
    }
  }
  for (const deck of account.pardons.splice(0)) {
    if (to === BANK) state.decks[deck].push(PARDON);
    else at(state.accounts, to).pardons.push(deck);
  }
  transfer(state, seat, to, account.cash);
  Object.assign(account, { bankrupt: true, jail: null });
  if (seat === state.mover) state.next = "end_turn";
  play.say("bankrupt", `${nameOf(state, seat)} is bankrupt, and everything goes to ${partyName(state, to)}.`);
}

export function legal(state: State, seat: number): string[] {
  const { phase, seat: awaited } = waiting(state);
  const { cash, jail, pardons } = at(state.accounts, seat);
  // Anybody may build or mortgage between rolls.
  if (seat !== awaited) return phase === "await_roll" ? estateMoves(state, seat, false) : [];
  if (state.trade) return tradeMoves(state, state.trade);
  if (phase === "debt") return [...estateMoves(state, seat, true), ...tradeOpenings(state, seat), "bankrupt"];
  if (state.auction) return [...auctionMoves(state, state.auction), ...estateMoves(state, seat, true)];
  if (state.offer)
    return [...(cash >= squareOf(state.offer).price ? ["buy"] : []), "pass", ...estateMoves(state, seat, false)];
  const waysOut =
    jail === null ? [] : [...(cash >= BAIL ? ["pay_bail"] : []), ...(pardons.length > 0 ? ["use_card"] : [])];
  return ["roll", ...waysOut, ...estateMoves(state, seat, false), ...tradeOpenings(state, seat)];
}

function leaveJail(state: State, seat: number, byCard: boolean): string {
  const account = at(state.accounts, seat);
  account.jail = null;
  if (byCard) state.decks[account.pardons.shift() as Deck].push(PARDON);
  else transfer(state, seat, BANK, BAIL);
  return `${byCard ? "shows a pardon" : `pays $${BAIL}`} and leaves Jail`;
}

function answerOffer(state: State, seat: number, buys: boolean): string {
  const { square_id, name, price } = squareOf(state.offer as string);
  state.offer = null;
  if (!buys) {
    state.lots.push(square_id);
    return `turns down ${name}`;
  }
  transfer(state, seat, BANK, price);
  state.owners[square_id] = seat;
  return `buys ${name} for $${price}`;
}

export function apply(state: State, seat: number, words: string[], play: Play): void {
  const [verb = "", what] = words;
  const say = (text: string): void => play.say(verb, `${nameOf(state, seat)} ${text}.`);
  if (state.trade) negotiate(state, state.trade, words, play);
  else if (state.auction && (verb === "bid" || verb === "pass")) bidOrPass(state, state.auction, what, play);
  else if (verb === "roll") roll(state, play);
  else if (verb === "bankrupt") goBankrupt(state, seat, play);
  else if (verb === "buy" || verb === "pass") say(answerOffer(state, seat, verb === "buy"));
  else if (what === undefined) say(leaveJail(state, seat, verb === "use_card"));
  else if (verb === "trade") openTrade(state, seat, what, play);
  else say(manage(state, seat, verb, squareOf(what)));
  settle(state, play);
}
