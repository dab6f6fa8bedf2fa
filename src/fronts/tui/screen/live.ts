import type { SeatState } from "../../../core/operation.ts";
import type { LiveSeat, Task } from "../room.ts";
import { paintNick } from "./entries.ts";
import { fit, fold, paint, widthOf } from "./text.ts";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const MIN_COLUMN = 22;
const MAX_ROWS = 14;
const GAP = " │ ";
export const SPIN_MS = 100;

export const spinner = (): string => paint("cyan", SPINNER[Math.floor(Date.now() / SPIN_MS) % SPINNER.length] ?? "");

export const markOf = (state: SeatState): string =>
  ({ thinking: spinner(), answered: paint("green", "✓"), absent: paint("red", "✗"), "not asked": "·" })[state];

const tails = new WeakMap<LiveSeat, { width: number; rows: number; lines: string[] }>();

/** The last lines of a growing text. The cut moves in big steps, so that the lines do not reflow at each word. */
function tailOf(seat: LiveSeat, width: number, rows: number): string[] {
  const known = tails.get(seat);
  if (known?.width === width && known.rows === rows) return known.lines;
  const step = 2 * width * rows;
  const recent = seat.text.slice(Math.max(0, Math.floor(seat.text.length / step) - 1) * step);
  const lines = fold(recent.trim().split(/\n+/).slice(-rows).join("\n"), width).slice(-rows);
  tails.set(seat, { width, rows, lines });
  return lines;
}

function heading(id: string, { state, text }: LiveSeat, sealed: boolean): string {
  const word = state === "answered" && sealed ? "ballot sealed" : state;
  return `${markOf(state)} ${paintNick(id)} ${text ? "" : paint("dim", word)}`;
}

/** Side by side where they fit, else one under the other. */
function seatLines({ seats, label, spoken }: Task, width: number, height: number): string[] {
  const all = [...seats];
  const sealed = /ballot|endorse/i.test(label);
  const speaking = all.filter(([, { text }]) => text).length;
  const column = Math.floor((width - GAP.length * (all.length - 1)) / all.length);
  if (!spoken || column < MIN_COLUMN || height < 2) {
    const rows = Math.floor((height - all.length) / speaking);
    return all
      .flatMap(([id, seat]) => [
        fit(heading(id, seat, sealed), width),
        ...(seat.text && rows > 0 ? tailOf(seat, width - 2, rows).map((line) => `  ${line}`) : []),
      ])
      .slice(0, height);
  }
  const columns = all.map(([id, seat]) => [
    fit(heading(id, seat, sealed), column),
    ...tailOf(seat, column, height - 1),
  ]);
  const padded = (cell = ""): string => cell + " ".repeat(Math.max(0, column - widthOf(cell)));
  return Array.from({ length: Math.max(...columns.map(({ length }) => length)) }, (_, row) =>
    columns.map((cells) => padded(cells[row])).join(paint("dim", GAP)),
  );
}

/** The seats at work, in a body of this height. Once several stream, the pane keeps its size, so that nothing jumps. */
export function livePane(task: Task, width: number, body: number): string[] {
  if (task.seats.size === 1) return seatLines(task, width, Math.max(1, body - 3));
  const height = Math.min(Math.max(MAX_ROWS, task.seats.size), body >> 1);
  const lines = seatLines(task, width, height);
  return task.spoken ? Array.from({ length: height }, (_, row) => lines[row] ?? "") : lines;
}
