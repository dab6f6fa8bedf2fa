import type { Play } from "../engine/game.ts";
import { amounts, at, nameOf, seatsAfter } from "../engine/helpers.ts";
import { squareOf } from "./board.ts";
import type { Deck } from "./cards.ts";
import { BANK, type Bundle, convey, deedsOf, isBare, type State, solventSeats, transfer } from "./estate.ts";

type Auction = NonNullable<State["auction"]>;
type Trade = NonNullable<State["trade"]>;

/** Bids and cash in trades go in steps, up to a ceiling, so that every legal move can be listed. */
const STEP = 10;
const CEILING = 5000;
const TRADES_A_TURN = 2;

const spendable = (state: State, seat: number): number => Math.min(CEILING, at(state.accounts, seat).cash);

export function openAuction(state: State, play: Play): void {
  const bidders = seatsAfter(state, state.mover).filter((seat) => !at(state.accounts, seat).bankrupt);
  state.auction = { bidders, price: 0, leader: null };
  play.say("auction", `${squareOf(at(state.lots, 0)).name} goes to auction.`);
}

export const auctionMoves = (state: State, { bidders, price }: Auction): string[] => [
  "pass",
  ...amounts("bid", price + STEP, spendable(state, at(bidders, 0)), STEP),
];

export function bidOrPass(state: State, auction: Auction, amount: string | undefined, play: Play): void {
  const seat = auction.bidders.shift() as number;
  if (amount) Object.assign(auction, { price: Number(amount), leader: seat, bidders: [...auction.bidders, seat] });
  play.say("bid", `${nameOf(state, seat)} ${amount ? `bids $${amount}` : "passes"}.`);
  const { bidders, leader, price } = auction;
  if (bidders.some((bidder) => bidder !== leader)) return;
  const { square_id, name } = squareOf(state.lots.shift() as string);
  state.auction = null;
  play.say("sold", leader === null ? `${name} stays unsold.` : `${nameOf(state, leader)} wins ${name} for $${price}.`);
  if (leader === null) return;
  transfer(state, leader, BANK, price);
  state.owners[square_id] = leader;
}

export const tradeOpenings = (state: State, seat: number): string[] =>
  solventSeats(state).flatMap((other) =>
    other !== seat && state.trades < TRADES_A_TURN ? `trade ${nameOf(state, other)}` : [],
  );

const isEmpty = ({ cash, items }: Bundle): boolean => cash === 0 && items.length === 0;

/** No deed of a colour with buildings on it may change hands. */
function additions(state: State, verb: "give" | "ask", seat: number, trade: Trade): string[] {
  const deeds = deedsOf(state, seat).filter((deed) => isBare(state, deed));
  const pardons = at(state.accounts, seat).pardons.map((deck) => `${deck}_pardon`);
  const items = [...deeds.map(({ square_id }) => square_id), ...pardons].filter(
    (item) => !trade[verb].items.includes(item),
  );
  const noCashYet = trade.give.cash + trade.ask.cash === 0;
  return [
    ...items.map((item) => `${verb} ${item}`),
    ...(noCashYet ? amounts(`${verb}_cash`, STEP, spendable(state, seat), STEP) : []),
  ];
}

export function tradeMoves(state: State, trade: Trade): string[] {
  if (trade.proposed) return ["decline", "accept"];
  const ready = isEmpty(trade.give) || isEmpty(trade.ask) ? [] : ["propose"];
  return [
    ...ready,
    "cancel",
    ...additions(state, "give", trade.from, trade),
    ...additions(state, "ask", trade.to, trade),
  ];
}

export const isPardon = (item: string): boolean => item.endsWith("_pardon");

function handOver(state: State, from: number, to: number, { cash, items }: Bundle): void {
  transfer(state, from, to, cash);
  for (const item of items) {
    const { pardons } = at(state.accounts, from);
    if (isPardon(item))
      at(state.accounts, to).pardons.push(...pardons.splice(pardons.indexOf(item.split("_")[0] as Deck), 1));
    else convey(state, squareOf(item), to);
  }
}

function listed({ cash, items }: Bundle): string {
  const names = items.map((item) => (isPardon(item) ? "a pardon" : squareOf(item).name));
  return [...names, ...(cash > 0 ? [`$${cash}`] : [])].join(", ") || "nothing yet";
}

export const termsOf = (state: State, { from, to, give, ask }: Trade): string =>
  `${nameOf(state, from)} offers ${nameOf(state, to)} ${listed(give)} for ${listed(ask)}.`;

export function openTrade(state: State, from: number, partner: string, play: Play): void {
  const to = state.players.indexOf(partner);
  state.trade = { from, to, give: { cash: 0, items: [] }, ask: { cash: 0, items: [] }, proposed: false };
  state.trades += 1;
  play.say("trade", `${nameOf(state, from)} sits down with ${partner}.`);
}

export function negotiate(state: State, trade: Trade, [verb = "", what = ""]: string[], play: Play): void {
  const side = verb.startsWith("give") ? trade.give : trade.ask;
  if (verb.endsWith("_cash")) side.cash = Number(what);
  else if (what) side.items.push(what);
  else if (verb === "propose") {
    trade.proposed = true;
    play.say("trade", termsOf(state, trade));
  } else {
    state.trade = null;
    play.say("trade", `${nameOf(state, trade.proposed ? trade.to : trade.from)} ${verb}s.`);
    if (verb !== "accept") return;
    handOver(state, trade.from, trade.to, trade.give);
    handOver(state, trade.to, trade.from, trade.ask);
  }
}
