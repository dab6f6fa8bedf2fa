import type { Game } from "../engine/game.ts";
import { at, byPlayer, columns, framed, lines, nameOf } from "../engine/helpers.ts";
import { cardOf, faceOf, PIPS, SUITS } from "../playing-cards.ts";
import { contractOf, OPEN_MISERE } from "./contracts.ts";
import { apply, contractIn, deal, type FiveHundred, legal, orderIn, type State, sitsOut, teamName } from "./rules.ts";
import { sensible } from "./sensible.ts";
import { sortedHand } from "./tricks.ts";

const byTeam = ([team_0, team_1]: number[]) => ({ team_0, team_1 });

const handOf = (state: State, seat: number): string[] => sortedHand(at(state.hands, seat), orderIn(state));

/** In Open Misère the declarer's cards lie face up once the first trick is over. */
const openHand = (state: State): string[] | null =>
  state.bid?.token === OPEN_MISERE && state.played.length > 0 ? handOf(state, state.bid.seat) : null;

function show(state: State) {
  const { phase, bid } = state;
  const contract = contractIn(state);
  return {
    phase,
    hand_counts: byPlayer(state, (seat) => at(state.hands, seat).length),
    scores: byTeam(state.scores),
    tricks_won: byTeam(state.tricks),
    highest_bid: bid && { player_id: nameOf(state, bid.seat), contract: contractOf(bid.token) },
    contract,
    declarer: bid && contract && nameOf(state, bid.seat),
    joker_suit: state.joker_suit,
    open_hand: openHand(state)?.map(cardOf) ?? null,
    current_trick: state.trick.map(({ seat, card }) => ({ player_id: nameOf(state, seat), card: cardOf(card) })),
    winner_team: state.winner === null ? null : `team_${state.winner}`,
  };
}

function standing(state: State, seat: number): string {
  const laid = state.trick.find((each) => each.seat === seat);
  if (laid) return faceOf(laid.card);
  if (sitsOut(state, seat)) return "sits out";
  if (state.phase !== "bidding") return "";
  if (state.passed.includes(seat)) return "passed";
  return state.bid?.seat === seat ? `bids ${state.bid.token}` : "";
}

function heading(state: State): string {
  const contract = contractIn(state);
  if (!contract || !state.bid) return `Bidding. ${nameOf(state, state.dealer)} dealt.`;
  const trumps = contract.trump ? `${PIPS[contract.trump]} ${contract.trump} are trumps` : "no trumps";
  const joker = state.joker_suit ? ` · the Joker is one of the ${state.joker_suit}` : "";
  const led = state.trick.length > 0 ? ` · ${state.leads.at(-1)} led` : "";
  return `${nameOf(state, state.bid.seat)} plays ${contract.token} for ${contract.points} · ${trumps}${joker}${led}`;
}

function draw(state: State, seat?: number): string {
  const teams = [0, 1].map((team) => [teamName(state, team), at(state.scores, team), at(state.tricks, team)]);
  const open = openHand(state);
  return lines(
    columns([["", "score", "tricks"], ...teams]),
    "",
    heading(state),
    columns(state.players.map((player, each) => [each === state.turn ? "▶" : " ", player, standing(state, each)])),
    state.played.length > 0 && `Gone: ${sortedHand(state.played, orderIn(state)).map(faceOf).join(" ")}`,
    open !== null && seat !== state.bid?.seat && `The open hand:\n${framed(open.map(faceOf))}`,
    seat !== undefined && state.winner === null && `Your hand:\n${framed(handOf(state, seat).map(faceOf))}`,
  );
}

/** `QS`, `10h` and `Q♠` name cards too, and a discard may be in any order. */
function read(words: string[], { phase }: State): string[] {
  if (phase === "bidding") return words.join(" ").replace("è", "e").replace("open misere", "open_misere").split(" ");
  const cards = words.map((word) => {
    const [, rank, mark = ""] = /^(10|[4-9jqka])([scdh♠♣♦♥])$/.exec(word) ?? [];
    const suit = SUITS.find((each) => each[0] === mark || PIPS[each] === mark);
    return suit ? `${suit}-${rank?.toUpperCase()}` : word.replace(/-[jqka]$/, (end) => end.toUpperCase());
  });
  const verb = phase === "discard" ? "discard" : "play";
  if (cards[0] === "nominate") return cards;
  const named = cards.slice(cards[0] === verb ? 1 : 0);
  return [verb, ...(phase === "discard" ? named.sort() : named)];
}

export const fiveHundred: Game<FiveHundred> = {
  schema: "nexus-five-hundred/1",
  objectType: "five_hundred_game_state",
  rules:
    "Two partnerships bid for the right to name trumps, then play ten tricks, following suit if they can. The top trumps are the Joker, the jack of trumps and the other jack of its colour. Bidders gain or lose the contract's value; defenders get 10 a trick. Win by making a contract that brings you to 500; lose by falling to -500. In Misère (250) and Open Misère (500) the bidder plays alone and must take no trick.",
  actions: {
    "bid CONTRACT": "Bid from 6S to 10NT (S, C, D, H, NT rise), MISERE over a seven, or OPEN_MISERE.",
    pass: "Leave the bidding for this hand.",
    "discard CARD CARD CARD": "Put three cards away after taking the kitty.",
    "nominate SUIT": "Without trumps, before the first lead: make your Joker the highest of a suit.",
    "play CARD [SUIT]": "Play a card, such as spades-Q or QS. Name a suit to lead a Joker that has none.",
  },
  setup: (start, play) => deal(start, play.rng.int(0, 3), [0, 0], play),
  turn: (state) => state.turn,
  legal,
  sensible,
  read,
  apply,
  outcome(state) {
    const { winner, scores } = state;
    if (winner === null) return null;
    const text = `${teamName(state, winner)} win, ${scores[winner]} to ${scores[1 - winner]}.`;
    return { winners: state.players.filter((_, seat) => seat % 2 === winner), text };
  },
  show,
  hiddenHands: true,
  view: (state, seat) => ({ ...show(state), team: `team_${seat % 2}`, hand: handOf(state, seat).map(cardOf) }),
  draw,
};
