import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { World } from "../world/world.ts";
import { LISTINGS } from "./catalog.ts";
import { sum } from "./engine/helpers.ts";
import { legalMoves, newPosition, positionAt, submitMove } from "./engine/position.ts";
import { seededRng } from "./engine/rng.ts";
import { newEvents, publicState, screenOf, seatView } from "./engine/views.ts";
import { DECK as FIVE_HUNDRED } from "./five-hundred/tricks.ts";
import { stock } from "./monopoly/estate.ts";
import { faceOf } from "./playing-cards.ts";
import { briefing } from "./seats/turn.ts";
import { DECK as UNO } from "./uno/cards.ts";

/** Raise these for a long soak. */
const RUNS = Number(process.env.GAME_RUNS ?? 3);
const MOVES = Number(process.env.GAME_MOVES ?? 150);

const sameCards = (held, deck) => expect(held.toSorted().join()).toBe(deck.toSorted().join());
const handsBut = ({ hands }, seat) => hands.filter((_, each) => each !== seat);
const isOpen = (state) => state.bid?.token === "OPEN_MISERE" && state.played.length > 0;
const isSettled = ({ phase }) => phase.endsWith("complete");

const CONSERVED = {
  uno: (state) => sameCards([...state.hands.flat(), ...state.draw_pile, ...state.discards], UNO),
  500: ({ hands, kitty, played, trick }) =>
    sameCards([...hands.flat(), ...kitty, ...played, ...trick.map(({ card }) => card)], FIVE_HUNDRED),
  blackjack(state) {
    const hands = state.boxes.flatMap((box) => box.hands);
    const stakes = isSettled(state)
      ? []
      : [...hands.map(({ bet }) => bet), ...state.boxes.map((box) => box.insurance ?? 0)];
    const chips = [...state.boxes.map(({ bankroll }) => bankroll), ...stakes];
    expect(sum(chips) + state.house).toBe(200 * state.players.length);
    expect(chips.every((count) => Number.isInteger(count) && count >= 0)).toBe(true);
    const cards = [...state.dealer, ...hands.flatMap((hand) => hand.cards)];
    expect(new Set(cards).size).toBe(cards.length);
  },
  monopoly(state) {
    const cash = state.accounts.map((account) => account.cash);
    expect(sum(cash) + state.bank).toBe(1500 * state.players.length);
    expect([...cash, ...Object.values(stock(state))].every((count) => Number.isInteger(count) && count >= 0)).toBe(
      true,
    );
    const pardons = state.accounts.flatMap((account) => account.pardons);
    for (const [deck, cards] of Object.entries(state.decks))
      expect(new Set(cards).size + pardons.filter((held) => held === deck).length).toBe(16);
    expect(Object.values(state.owners).some((seat) => state.accounts[seat].bankrupt)).toBe(false);
  },
};

/** The lists whose cards a seat (or, with no seat, an onlooker) may not see. */
const HIDDEN = {
  uno: (state, seat) => [...handsBut(state, seat), state.draw_pile],
  500: (state, seat) => [
    ...handsBut(state, seat).filter((hand) => !isOpen(state) || hand !== state.hands[state.bid.seat]),
    state.kitty,
  ],
  monopoly: ({ decks }) => Object.values(decks),
};

/** The same position with everything changed that the seat may not see. */
function withOtherSecrets(position, seat) {
  const state = structuredClone(position.state);
  const lists = HIDDEN[state.game_id]?.(state, seat) ?? [];
  const pool = lists.flat().reverse();
  for (const list of lists) list.splice(0, list.length, ...pool.splice(0, list.length));
  state.entropy = "another";
  if (state.game_id === "uno") state.bluffed = !state.bluffed;
  if (state.drawn && seat !== state.turn) state.drawn = state.draw_pile[0];
  if (state.shoe) state.shoe.order = "another";
  if (state.shoe && state.dealer.length > 0 && !isSettled(state)) state.dealer[1] = "d9-clubs-5";
  return { ...position, state };
}

/** All that reaches a reader, and all that a seat with no model bases its move on. */
function shownTo(position, seat) {
  const { game, state } = position;
  const shared = [publicState(position), game.draw(state), game.describe?.(state)];
  if (seat === undefined) return JSON.stringify(shared);
  const onTurn = !state.completed && seat === game.turn(state) && HIDDEN[state.game_id];
  const advice = onTurn && game.sensible(state, seat, legalMoves(position, seat));
  return JSON.stringify([
    ...shared,
    seatView(position, seat),
    screenOf(position, seat),
    briefing(position, seat, ""),
    advice,
  ]);
}

function expectNoLeak(position, seat, seed) {
  const { state } = position;
  const shown = shownTo(position, seat);
  expect(shownTo(withOtherSecrets(position, seat), seat)).toBe(shown);
  expect([seed, state.entropy].filter((secret) => shown.includes(secret))).toEqual([]);
  // Events are stored text, which changing the secrets cannot reach.
  const events = newEvents(position);
  const told = events
    .slice(events.findLastIndex(({ kind }) => kind === "deal") + 1)
    .filter(({ kind }) => kind !== "nominate")
    .map(({ text }) => text)
    .join();
  if (state.game_id === "500")
    expect(
      HIDDEN[500](state)
        .flat()
        .filter((id) => told.includes(faceOf(id))),
    ).toEqual([]);
  if (state.game_id === "uno")
    for (const { kind, text } of events)
      expect(/red|yellow|green|blue|Wild/.test(text)).toBe(/^(deal|play|color)$/.test(kind));
}

/** Random legal moves by any seat that has one. Gives the last ref. */
async function playOut({ game_id, seats }, run, check) {
  const world = new World(undefined);
  const rng = seededRng(`moves ${run}`);
  const seed = `secret-seed-${run}`;
  const players = Array.from({ length: rng.int(seats.min, seats.max) }, (_, seat) => `P${seat}`);
  let position = await newPosition(world, game_id, { seed, players, humans: players });
  for (let moves = 0; ; moves += 1) {
    const { game, state } = position;
    const reader = rng.pick([undefined, ...players.keys()]);
    check?.(position, reader, seed);
    if (state.completed || moves === MOVES) break;
    const waiting = game.turn(state);
    expect(legalMoves(position, waiting)).not.toEqual([]);
    const seat = reader !== undefined && rng.percent(10) && legalMoves(position, reader).length > 0 ? reader : waiting;
    const legal = legalMoves(position, seat);
    // A verb first, or the many amounts would crowd out every other move.
    const mild = legal.filter((move) => !/^(resign|bid (8|9|10)[A-Z]|bet \d\d)/.test(move));
    const choices = mild.length > 0 && rng.percent(97) ? mild : legal;
    const verb = rng.pick([...new Set(choices.map((move) => move.split(" ")[0]))]);
    const move = rng.pick(choices.filter((each) => each.split(" ")[0] === verb));
    position = await positionAt(world, submitMove(world, position, players[seat], move).ref);
  }
  world.store.close();
  return position.ref;
}

describe.each(LISTINGS)("$title under random legal moves", (listing) => {
  test("never sticks, conserves cards and money, hides what is hidden, and repeats itself", () =>
    fc.assert(
      fc.asyncProperty(fc.nat(), async (run) => {
        const last = await playOut(listing, run, (position, reader, seed) => {
          CONSERVED[listing.game_id]?.(position.state);
          expectNoLeak(position, reader, seed);
        });
        expect(await playOut(listing, run)).toBe(last);
      }),
      { seed: 12, numRuns: RUNS, endOnFailure: true },
    ));
});
