import type { Start } from "./game.ts";

/** The item at a place that the rules know to be filled. */
export const at = <Item>(items: readonly Item[], index: number): Item => items.at(index) as Item;

export const nameOf = ({ players }: Start, seat: number): string => at(players, seat);

export const byPlayer = <Value>({ players }: Start, value: (seat: number) => Value): Record<string, Value> =>
  Object.fromEntries(players.map((player, seat) => [player, value(seat)]));

/** Every seat in playing order, from the one after `seat` round to `seat` itself. */
export const seatsAfter = ({ players }: Start, seat: number): number[] =>
  players.map((_, step) => (seat + step + 1) % players.length);

export const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));

export const signed = (number: number): string => (number > 0 ? `+${number}` : String(number));

/** The items that share the highest score. */
export function best<Item>(items: Item[], score: (item: Item) => number): Item[] {
  const scores = items.map(score);
  const top = Math.max(...scores);
  return items.filter((_, index) => scores[index] === top);
}

/** A move for each amount from `from` to `to`. */
export const amounts = (verb: string, from: number, to: number, step: number): string[] =>
  Array.from({ length: Math.max(0, Math.floor((to - from) / step) + 1) }, (_, n) => `${verb} ${from + n * step}`);

export const lines = (...parts: (string | false | undefined)[]): string =>
  parts.filter((part) => typeof part === "string").join("\n");

export const meter = (value: number, max: number): string => `${"█".repeat(value).padEnd(max, "░")} ${value}/${max}`;

export function columns(rows: (string | number)[][]): string {
  const widths = at(rows, 0).map((_, column) => Math.max(...rows.map((row) => String(row[column] ?? "").length)));
  const pad = (cell: string | number, column: number): string =>
    typeof cell === "number" ? String(cell).padStart(at(widths, column)) : cell.padEnd(at(widths, column));
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

/** Cards side by side in frames. */
export function framed(faces: string[], perRow = 13): string {
  const rows: string[] = [];
  for (let from = 0; from < faces.length; from += perRow) {
    const row = faces.slice(from, from + perRow).map((face) => face.padEnd(3));
    const edge = (left: string, right: string): string =>
      row.map((face) => left + "─".repeat(face.length) + right).join("");
    rows.push(edge("╭", "╮"), row.map((face) => `│${face}│`).join(""), edge("╰", "╯"));
  }
  return rows.join("\n");
}
