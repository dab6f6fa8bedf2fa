import { World } from "../../world/world.ts";
import { legalMoves, listedMove, newPosition } from "../engine/position.ts";
import { seededRng } from "../engine/rng.ts";
import { publicState, seatView } from "../engine/views.ts";

/** A game in a position that no client could store, for tests of one rule. Players are A, B, C… by seat. */
export async function rigged(id, seats, fields = {}, { seed = "test", options = {} } = {}) {
  const players = [..."ABCDEFGH"].slice(0, seats);
  const world = new World(undefined);
  const position = await newPosition(world, id, { seed, players, humans: players, options });
  world.store.close();
  const { game, state } = position;
  Object.assign(state, fields);
  const legal = (seat) => legalMoves(position, seat);
  return {
    state,
    legal,
    show: () => publicState(position),
    view: (seat) => seatView(position, seat),
    /** Makes a move, which must be legal. `dice` are the next random numbers. */
    move(seat, text, ...dice) {
      const move = listedMove(position, seat, text, legal(seat));
      if (!move) throw new Error(`"${text}" is not among: ${legal(seat)}`);
      const rng = seededRng(text);
      const play = { rng: { ...rng, int: (min, max) => dice.shift() ?? rng.int(min, max) }, say() {} };
      game.apply(state, seat, move.split(" "), play);
      state.completed = game.outcome(state) !== null;
    },
    /** Makes these moves in turn order. */
    play(...moves) {
      for (const text of moves) this.move(game.turn(state), text);
    },
  };
}
