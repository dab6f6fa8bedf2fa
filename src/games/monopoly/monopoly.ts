import { plural, shorten } from "../../core/text.ts";
import type { Game } from "../engine/game.ts";
import { at, byPlayer, columns, lines, nameOf } from "../engine/helpers.ts";
import { DEEDS, HOTEL, SQUARES, type Square, squareOf } from "./board.ts";
import { deedsOf, isMortgaged, levelOf, type Monopoly, partyName, type State, solventSeats, stock } from "./estate.ts";
import { termsOf } from "./market.ts";
import { apply, legal, setup, waiting } from "./rules.ts";
import { sensible } from "./sensible.ts";

/** The part of each square's line that never changes. */
const LABELS = SQUARES.map(
  ({ name, group, kind }) => `${name.padEnd(16)}${(kind === "street" ? group : "").padEnd(8)}`,
);

const winnerOf = (state: State): string | null =>
  waiting(state).phase === "complete" ? nameOf(state, at(solventSeats(state), 0)) : null;

function accountOf(state: State, seat: number) {
  const { cash, position, jail, pardons, bankrupt } = at(state.accounts, seat);
  const properties = deedsOf(state, seat).map(({ square_id }) => square_id);
  return { cash, position, properties, in_jail: jail !== null, jail_cards: pardons.length, bankrupt };
}

function show(state: State) {
  const { auction, debts, trade } = state;
  const [debt] = debts;
  return {
    phase: waiting(state).phase,
    pending_property: state.offer,
    last_roll: state.last_roll,
    debt: debt
      ? { debtor: partyName(state, debt.from), creditor: state.players[debt.to] ?? null, amount: debt.amount }
      : null,
    auction: auction && {
      square_id: state.lots[0],
      price: auction.price,
      leader: state.players[auction.leader ?? -1] ?? null,
    },
    trade: trade && { ...trade, from: nameOf(state, trade.from), to: nameOf(state, trade.to) },
    winner: winnerOf(state),
  };
}

function view(state: State, seat: number) {
  const { square_id, name, kind } = at(SQUARES, at(state.accounts, seat).position);
  const assets = DEEDS.map((deed) => {
    const owner = state.players[state.owners[deed.square_id] ?? -1] ?? null;
    return [deed.square_id, { owner, buildings: levelOf(state, deed), mortgaged: isMortgaged(state, deed) }];
  });
  return {
    ...show(state),
    account: accountOf(state, seat),
    players: byPlayer(state, (each) => accountOf(state, each)),
    assets: Object.fromEntries(assets),
    square: { square_id, name, kind },
  };
}

function holding(state: State, square: Square): string {
  const owner = state.owners[square.square_id];
  if (owner === undefined) return square.price > 0 ? `$${square.price}` : "";
  const level = levelOf(state, square);
  const built = level === HOTEL ? "hotel" : "⌂".repeat(level);
  return `#${owner + 1} ${isMortgaged(state, square) ? "mortg" : built}`;
}

/** The board as a ring: up the left side from GO, and down the right. */
function ring(state: State): string {
  const tokens = new Map<number, string>();
  for (const [seat, { position, bankrupt }] of state.accounts.entries())
    if (!bankrupt) tokens.set(position, `${tokens.get(position) ?? ""}${seat + 1}`);
  const standing = (index: number): string => (tokens.has(index) ? `${shorten(tokens.get(index) ?? "", 4)}▶` : "");
  const cell = (index: number): string =>
    `${standing(index).padStart(5)} ${LABELS[index]}${holding(state, at(SQUARES, index)).padEnd(8)}`;
  const rows = Array.from({ length: 20 }, (_, row) => `│${cell(19 - row)}│${cell(20 + row)}│`);
  return lines(`╭${"─".repeat(77)}╮`, ...rows, `╰${"─".repeat(77)}╯`);
}

function business(state: State): string {
  const { trade, auction, offer } = state;
  const [debt] = state.debts;
  const deed = (id: string): string => {
    const { name, group, price, rents } = squareOf(id);
    return `${name} (${group}, $${price}${rents.length > 0 ? `, rents ${rents.join("/")}` : ""})`;
  };
  if (trade) return termsOf(state, trade);
  if (debt) return `${partyName(state, debt.from)} owes ${partyName(state, debt.to)} $${debt.amount}.`;
  if (auction) return `Auction: ${deed(at(state.lots, 0))}. The bid stands at $${auction.price}.`;
  const { houses, hotels } = stock(state);
  return offer ? `For sale: ${deed(offer)}.` : `The bank has ${houses} houses and ${hotels} hotels.`;
}

function standings(state: State): string {
  const { phase, seat: awaited } = waiting(state);
  const accounts = state.accounts.map(({ cash, position, jail, pardons, bankrupt }, seat) => [
    seat === awaited && phase !== "complete" ? "▶" : " ",
    `#${seat + 1} ${nameOf(state, seat)}`,
    bankrupt ? "bankrupt" : `$${cash}`,
    bankrupt ? "" : jail === null ? `at ${at(SQUARES, position).name}` : "in Jail",
    pardons.length > 0 ? "holds a pardon" : "",
  ]);
  return lines(columns(accounts), phase !== "complete" && business(state));
}

function describe(state: State): string {
  const deed = (square: Square): string => {
    const level = levelOf(state, square);
    const built = level === HOTEL ? "hotel" : level > 0 && plural(level, "house");
    const note = isMortgaged(state, square) ? "mortgaged" : built;
    return note ? `${square.name} (${note})` : square.name;
  };
  const estates = solventSeats(state).map(
    (seat) => `${nameOf(state, seat)} owns: ${deedsOf(state, seat).map(deed).join(", ") || "nothing"}`,
  );
  return lines(standings(state), ...estates);
}

export const monopoly: Game<Monopoly> = {
  schema: "nexus-monopoly/1",
  objectType: "monopoly_game_state",
  rules:
    "Go round the board, buy deeds and collect rent until every rival is bankrupt. A deed that is turned down is auctioned. A whole colour doubles its rent and may be built on, evenly, from the bank's 32 houses and 12 hotels. Passing GO pays $200. A debt is paid as soon as you have the cash.",
  actions: {
    roll: "Roll the dice.",
    buy: "Buy the deed that you landed on.",
    pass: "Turn the deed down, or leave the auction.",
    "bid N": "Raise the bid, in tens.",
    pay_bail: "Pay $50 to leave Jail.",
    use_card: "Leave Jail with a pardon.",
    "build SQUARE": "Add a house, or a hotel after four: $50 on the first side, up to $200 on the last.",
    "sell_house SQUARE": "Sell a building for half its cost.",
    "mortgage SQUARE": "Borrow half a deed's price. It then earns no rent.",
    "unmortgage SQUARE": "Repay the loan and a tenth more.",
    "trade PLAYER": "Start drafting a trade, at most twice a turn.",
    "give ITEM": "Add a deed or pardon of yours to the draft.",
    "ask ITEM": "Add one of theirs.",
    "give_cash N": "Add cash of yours.",
    "ask_cash N": "Add cash of theirs.",
    propose: "Put the draft to them.",
    cancel: "Drop the draft.",
    accept: "Take the trade.",
    decline: "Refuse the trade.",
    bankrupt: "In debt: hand everything to the creditor and leave the game.",
  },
  drastic: /^(bankrupt|accept|propose)/,
  setup,
  turn: (state) => waiting(state).seat,
  legal,
  sensible,
  apply,
  outcome(state) {
    const winner = winnerOf(state);
    return winner === null ? null : { winners: [winner], text: `${winner} owns the town.` };
  },
  show,
  view,
  draw: (state) => lines(ring(state), standings(state)),
  describe,
};
