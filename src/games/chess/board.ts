import type { Chess } from "chess.js";

/** A move as chess.js holds it inside: squares are 0x88 indexes, with a8 as 0. */
type BareMove = { from: number; to: number; promotion?: string };

const GLYPHS: Record<string, string> = Object.fromEntries(
  [..."KQRBNPkqrbnp"].map((piece, n) => [piece, "♔♕♖♗♘♙♚♛♜♝♞♟"[n] as string]),
);

const squareAt = (index: number): string => `${"abcdefgh"[index & 7]}${8 - (index >> 4)}`;

/**
 * The legal moves in UCI, sorted. The public `moves()` also works out the SAN and the FEN of each, which costs many
 * times a stored move. A test holds the two to the same answer.
 */
export const uciMoves = (chess: Chess): string[] =>
  (chess as unknown as { _moves(): BareMove[] })
    ._moves()
    .map(({ from, to, promotion = "" }) => squareAt(from) + squareAt(to) + promotion)
    .sort();

export function drawBoard(fen: string, fromBlack: boolean): string {
  const turned = <Item>(items: Item[]): Item[] => (fromBlack ? items.toReversed() : items);
  const ranks = (fen.split(" ")[0] as string).split("/").map((rank, row) => {
    const squares = [...rank.replace(/\d/g, (gap) => " ".repeat(Number(gap)))];
    const drawn = squares.map((piece, file) => GLYPHS[piece] ?? ((row + file) % 2 === 0 ? "·" : "▪"));
    return `${8 - row} │ ${turned(drawn).join(" ")} │`;
  });
  const edge = "─".repeat(17);
  return [`  ╭${edge}╮`, ...turned(ranks), `  ╰${edge}╯`, `    ${turned([..."abcdefgh"]).join(" ")}`].join("\n");
}
