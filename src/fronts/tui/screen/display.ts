import { CURSOR_MARKER, ProcessTerminal } from "@earendil-works/pi-tui";
import type { Row } from "./layout.ts";
import { colourOnly, widthOf } from "./text.ts";

const CSI = "\u001b[";
/** The other screen, with no wrapping and no cursor: the editor draws its own. */
const TAKE = `${CSI}?1049h${CSI}?7l${CSI}?25l`;
const GIVE_BACK = `${CSI}0m${CSI}?7h${CSI}?25h${CSI}?1049l`;

/** The terminal, while the UI has it. Every row passes through here, and only colour gets through. */
export class Display {
  readonly terminal = new ProcessTerminal();
  #shown: string[] = [];
  #taken = false;

  take(onKey: (key: string) => void, onResize: () => void): void {
    this.#taken = true;
    this.#shown = [];
    this.terminal.write(TAKE);
    this.terminal.start(onKey, () => {
      this.forget();
      onResize();
    });
  }

  giveBack(): void {
    if (!this.#taken) return;
    this.#taken = false;
    this.terminal.stop();
    this.terminal.write(GIVE_BACK);
  }

  /** The next frame is drawn whole. */
  forget(): void {
    this.#shown = [];
  }

  /** Writes the rows that have changed. */
  paint(rows: Row[]): void {
    if (!this.#taken) return;
    let output = "";
    let cursor = "";
    for (const [index, { text, pane }] of rows.entries()) {
      const [before = "", after] = text.split(CURSOR_MARKER);
      // An input method shows its candidates at the real cursor.
      if (after !== undefined) cursor = `${CSI}${index + 1};${widthOf(before) + 1}H`;
      const side = pane ? `${CSI}0m${CSI}${pane.column}G${CSI}K${colourOnly(pane.text)}` : "";
      const row = `${CSI}${index + 1}H${CSI}2K${colourOnly(before + (after ?? ""))}${side}${CSI}0m`;
      if (row !== this.#shown[index]) output += row;
      this.#shown[index] = row;
    }
    if (output) this.terminal.write(`${CSI}?2026h${output}${cursor}${CSI}?2026l`);
  }
}
