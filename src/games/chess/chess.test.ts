import { Chess } from "chess.js";
import { expect, test } from "vitest";
import { seededRng } from "../engine/rng.ts";
import { rigged } from "../testing/table.ts";
import { uciMoves } from "./board.ts";

const SHUFFLE = ["g1f3", "g8f6", "f3g1", "f6g8"];

const from = (fen) => rigged("psyche_chess", 2, fen && { fen, moves: uciMoves(new Chess(fen)) });

test("the quick move list is the one that chess.js publishes", () => {
  const rng = seededRng("chess");
  const chess = new Chess("r3k2r/pPppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1");
  for (let ply = 0; ply < 30 && !chess.isGameOver(); ply += 1) {
    const published = chess.moves({ verbose: true }).map(({ lan }) => lan);
    expect(uciMoves(chess)).toEqual(published.toSorted());
    chess.move(rng.pick(published));
  }
});

test("a third repetition may be claimed, and a fifth draws by itself", async () => {
  const claimed = await from();
  claimed.play(...SHUFFLE);
  expect(claimed.legal(0)).not.toContain("claim_draw");
  claimed.play(...SHUFFLE, "claim_draw");
  expect(claimed.show()).toMatchObject({ result: "repetition_draw", winner: null });
  const unclaimed = await from();
  unclaimed.play(...SHUFFLE, ...SHUFFLE, ...SHUFFLE, ...SHUFFLE);
  expect(unclaimed.show().result).toBe("repetition_draw");
});

test("fifty quiet moves must be claimed, and seventy-five need not be", async () => {
  const fifty = await from("4k3/8/8/8/8/8/8/R3K3 w - - 99 80");
  fifty.play("a1a2");
  expect(fifty.show().result).toBeNull();
  fifty.play("claim_draw");
  expect(fifty.show().result).toBe("fifty_move_draw");
  const longer = await from("4k3/8/8/8/8/8/8/R3K3 w - - 149 80");
  longer.play("a1a2");
  expect(longer.show().result).toBe("seventy_five_move_draw");
});

test("either side may resign at any time", async () => {
  const table = await from();
  table.move(1, "resign");
  expect(table.show()).toMatchObject({ result: "resignation", winner: "A", legal_moves: [] });
});

test("an offer of a draw stands until the other side moves", async () => {
  const agreed = await from();
  agreed.play("offer_draw", "e4", "accept_draw");
  expect(agreed.show().result).toBe("agreed_draw");
  const declined = await from();
  declined.play("offer_draw", "e4", "Nf6", "e5");
  expect(declined.legal(1)).not.toContain("accept_draw");
});
