import { hash } from "node:crypto";
import { Chess, DEFAULT_POSITION } from "chess.js";
import type { Game, Play, Table } from "../engine/game.ts";
import { at, best, lines, nameOf } from "../engine/helpers.ts";
import { drawBoard, uciMoves } from "./board.ts";
import { STOCK_TAUNTS } from "./taunts.ts";

const ENDINGS = {
  checkmate: "checkmate",
  resignation: "resignation",
  stalemate: "stalemate",
  insufficient_material: "lack of material",
  fifty_move_draw: "the fifty-move rule",
  seventy_five_move_draw: "the seventy-five-move rule",
  repetition_draw: "repetition",
  agreed_draw: "agreement",
};

type PsycheChess = {
  fen: string;
  ply: number;
  /** The moves on the board, in UCI. */
  moves: string[];
  /** A hash of each position since the last capture or pawn move, the present one last. */
  seen: string[];
  draw_offer: number | null;
  pending_psyche: { from_player: string; to_player: string; text: string } | null;
  result: keyof typeof ENDINGS | null;
  winner: number | null;
};

type State = Table & PsycheChess;

const WORTH: Record<string, number> = { p: 1, n: 3, b: 3, r: 5, q: 9 };
const UCI = /^([a-h][1-8])-?([a-h][1-8])=?([qrbn])?$/;

const turn = ({ ply }: State): number => ply % 2;
const quietPlies = ({ fen }: State): number => Number(fen.split(" ")[4]);
const repetitions = ({ seen }: State): number => seen.filter((each) => each === seen.at(-1)).length;

function automaticResult(state: State, chess: Chess): State["result"] {
  if (state.moves.length === 0) return chess.isCheck() ? "checkmate" : "stalemate";
  if (chess.isInsufficientMaterial()) return "insufficient_material";
  if (repetitions(state) >= 5) return "repetition_draw";
  return quietPlies(state) >= 150 ? "seventy_five_move_draw" : null;
}

function movePiece(state: State, seat: number, uci: string, play: Play): void {
  const chess = new Chess(state.fen, { skipValidation: true });
  const made = chess.move({ from: uci.slice(0, 2), to: uci.slice(2, 4), promotion: uci[4] });
  // The protocol names the en-passant square after every double step, even when no pawn can take.
  const passed = made.isBigPawn() ? `${uci[0]}${seat === 0 ? 3 : 6}` : "-";
  state.fen = made.after.split(" ").with(3, passed).join(" ");
  state.moves = uciMoves(chess);
  state.seen = [...(quietPlies(state) === 0 ? [] : state.seen), hashOf(made.after)];
  play.say(
    "move",
    `${(state.ply >> 1) + 1}${seat === 0 ? "." : "…"} ${nameOf(state, seat)} plays ${made.san} (${uci}).`,
  );
  state.ply += 1;
  state.pending_psyche = null;
  if (state.draw_offer !== seat) state.draw_offer = null;
  state.result = automaticResult(state, chess);
  if (state.result === "checkmate") state.winner = seat;
}

/** chess.js leaves the en-passant square out when no pawn can take, which is what repetition asks for. */
const hashOf = (fen: string): string => hash("sha256", fen.split(" ", 4).join(" "), "base64url").slice(0, 10);

function legal(state: State, seat: number): string[] {
  const offered = state.draw_offer === 1 - seat ? ["accept_draw"] : [];
  if (seat !== turn(state)) return [...offered, "resign"];
  const claim = repetitions(state) >= 3 || quietPlies(state) >= 100 ? ["claim_draw"] : [];
  return [...state.moves, ...claim, ...(state.draw_offer === null ? ["offer_draw"] : offered), "resign"];
}

function apply(state: State, seat: number, [move = ""]: string[], play: Play): void {
  const say = (text: string): void => play.say(move, `${nameOf(state, seat)} ${text}.`);
  if (move === "offer_draw") {
    state.draw_offer = seat;
    say("offers a draw");
  } else if (move === "accept_draw") {
    state.result = "agreed_draw";
    say("accepts the draw");
  } else if (move === "claim_draw") {
    state.result = repetitions(state) >= 3 ? "repetition_draw" : "fifty_move_draw";
    say("claims a draw");
  } else if (move === "resign") {
    Object.assign(state, { result: "resignation", winner: 1 - seat });
    say("resigns");
  } else movePiece(state, seat, move, play);
}

/** Takes `e2 e4` and algebraic notation too. Letter case is lost by now, so `bc4` may be a pawn or a bishop. */
function read(words: string[], { fen }: State): string[] {
  const text = words.join("");
  const uci = UCI.exec(text);
  if (uci) return [uci.slice(1).join("")];
  if (!/[1-8]|^[o0]-[o0]/.test(text)) return words;
  const plain = (san: string): string =>
    san
      .toLowerCase()
      .replace(/[x=+#!?]/g, "")
      .replaceAll("0", "o");
  const meant = new Chess(fen).moves({ verbose: true }).filter(({ san }) => plain(san) === plain(text));
  return meant.length === 1 ? [at(meant, 0).lan] : words;
}

/** Looks one move ahead: mate, win material, and do not leave the piece where it can be taken. */
function sensible({ fen }: State, _seat: number, moves: string[]): string[] {
  const scored = best(new Chess(fen).moves({ verbose: true }), ({ san, piece, captured, promotion, to, after }) => {
    if (san.endsWith("#")) return 100;
    const next = new Chess(after, { skipValidation: true });
    const risk = next.isAttacked(to, next.turn()) ? (WORTH[promotion ?? piece] ?? 0) : 0;
    const style = (san.startsWith("O-O") ? 0.5 : 0) - (piece === "k" ? 0.2 : 0);
    return (WORTH[captured ?? ""] ?? 0) + (WORTH[promotion ?? ""] ?? 0) - risk + style;
  });
  return moves.includes("claim_draw") ? ["claim_draw"] : scored.map(({ lan }) => lan);
}

function draw(state: State, seat?: number): string {
  const { draw_offer } = state;
  const sides = [`♔ White: ${nameOf(state, 0)}`, `♚ Black: ${nameOf(state, 1)}`];
  return lines(
    sides.map((side, each) => (each === turn(state) && !state.completed ? `▶ ${side}` : side)).join("    "),
    drawBoard(state.fen, seat === 1),
    `FEN ${state.fen}`,
    draw_offer !== null && !state.completed && `${nameOf(state, draw_offer)} has offered a draw.`,
  );
}

export const psycheChess: Game<PsycheChess> = {
  schema: "nexus-psyche-chess/1",
  objectType: "psyche_chess_state",
  rules:
    "Standard chess, in which a waiting model may say one line to rattle the mover. Table talk is not to be trusted, and changes nothing on the board. A draw may be claimed at the third repetition or after fifty quiet moves, and comes unclaimed at the fifth or after seventy-five.",
  actions: {
    MOVE: "From and to, as in e2e4 or e7e8q. Nf3 and O-O are understood too.",
    offer_draw: "Offer a draw, then make your move.",
    accept_draw: "Accept the offer.",
    claim_draw: "Claim a draw by repetition or the fifty-move rule.",
    resign: "Give up the game.",
  },
  options: { taunts: { value: 1, summary: "0 keeps the waiting model quiet" } },
  ownMovesOnly: true,
  drastic: /^(resign|\w+_draw)$/,
  banter: {
    speaker: (state) => (state.options.taunts && !state.pending_psyche ? 1 - turn(state) : undefined),
    brief: "Your opponent is about to move. Say one short, witty line to rattle them.",
    stockLines: STOCK_TAUNTS,
    record(state, seat, text, play) {
      state.pending_psyche = { from_player: nameOf(state, seat), to_player: nameOf(state, 1 - seat), text };
      play.say("taunt", `${nameOf(state, seat)}: “${text}”`);
    },
  },
  setup(_, play) {
    play.say("start", "The pieces are set, and so are the smiles.");
    const opening = { fen: DEFAULT_POSITION, ply: 0, moves: uciMoves(new Chess()), seen: [hashOf(DEFAULT_POSITION)] };
    return { ...opening, draw_offer: null, pending_psyche: null, result: null, winner: null };
  },
  turn,
  legal,
  sensible,
  read,
  apply,
  outcome(state) {
    if (!state.result) return null;
    const winners = state.winner === null ? [] : [nameOf(state, state.winner)];
    return { winners, text: `${winners[0] ? `${winners[0]} wins` : "Drawn"} by ${ENDINGS[state.result]}.` };
  },
  show: (state) => ({
    fen: state.fen,
    ply: state.ply,
    colors: { w: nameOf(state, 0), b: nameOf(state, 1) },
    legal_moves: state.completed ? [] : state.moves,
    legal_actions: state.completed ? [] : legal(state, turn(state)),
    draw_offered_by: state.players[state.draw_offer ?? -1] ?? null,
    pending_psyche: state.pending_psyche,
    result: state.result,
    winner: state.players[state.winner ?? -1] ?? null,
  }),
  draw,
};
