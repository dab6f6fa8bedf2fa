import type { WriteStream } from "node:tty";
import { styleText } from "node:util";
import { harmless, oneLine } from "../../core/text.ts";

type Format = Parameters<typeof styleText>[0];

/** How text looks on one stream. A pipe, or `NO_COLOR`, gets no colour. */
export interface Style {
  width: number;
  paint(format: Format, text: string): string;
}

export function styleFor(stream: WriteStream): Style {
  const coloured = stream.isTTY && stream.hasColors();
  return {
    width: Math.min(stream.columns || 100, 120),
    paint: (format, text) => (coloured ? styleText(format, text, { validateStream: false }) : text),
  };
}

/** Untrusted text as indented lines that fit the width. A word longer than a line, such as a ref, stays whole. */
export function wrap(text: string, width: number, indent = "  "): string[] {
  const room = Math.max(20, width - indent.length);
  const piece = new RegExp(String.raw`.{1,${room}}(?: +|$)|\S+ *`, "gu");
  return harmless(text)
    .split("\n")
    .flatMap((line) => line.replaceAll("\t", "  ").match(piece) ?? [""])
    .map((line) => (indent + line).trimEnd());
}

/** Rows of untrusted text in aligned columns. */
export function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map((cell) => oneLine(harmless(cell))));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}
