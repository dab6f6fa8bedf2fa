import { prettyJson } from "../../../core/canonical.ts";
import type { Style } from "../../cli/style.ts";
import { fold, label, markdown, paint, showable, styleAt, widthOf } from "./text.ts";

/** Something in the scrollback. It is drawn when first seen, and again at each new width. */
export type Draw = (width: number) => string[];

const GUTTER = "      ";
const NICK_COLOURS = ["cyan", "magenta", "green", "yellow", "blueBright"] as const;
const colourOfNick = new Map<string, (typeof NICK_COLOURS)[number] | undefined>();

/** Colours are dealt in turn, so that the first five nicks all differ. */
export function paintNick(nick: string, text = nick): string {
  if (!colourOfNick.has(nick)) colourOfNick.set(nick, NICK_COLOURS[colourOfNick.size % NICK_COLOURS.length]);
  return paint(colourOfNick.get(nick) ?? "cyan", label(text));
}

/** Puts the time before the first line. */
function stamped(draw: Draw, time = new Date()): Draw {
  const stamp = paint("dim", `${time.toTimeString().slice(0, 5)} `);
  return (width) => draw(Math.max(8, width - GUTTER.length)).map((line, index) => (index ? GUTTER : stamp) + line);
}

export const notice = (text: string, colour?: "red" | "yellow"): Draw =>
  stamped((width) =>
    fold(showable(text), width - 4).map(
      (line, index) => (index ? "    " : paint(colour ?? "dim", "*** ")) + (colour ? paint(colour, line) : line),
    ),
  );

/** What the operator typed, as typed. */
export const typed = (lead: string, text: string): Draw =>
  stamped((width) => fold(`${paint("bold", label(lead))} ${showable(text)}`.trimStart(), width));

/** A seat's words, as Markdown. */
export const speech = (nick: string, text: string, aside = ""): Draw =>
  stamped((width) => {
    const head = `${paintNick(nick, `<${nick}>`)}${aside && paint("dim", ` ${label(aside)}`)}`;
    const lines = markdown(text, Math.min(width, 120));
    const joined = `${head} ${lines[0] ?? ""}`;
    return lines.length <= 1 && widthOf(joined) <= width ? [joined] : [...fold(head, width), ...lines];
  });

/** The output of one of the command line's renderers, which make their own text harmless. */
export const block =
  (render: (style: Style) => string): Draw =>
  (width) => [...fold(render(styleAt(width)), width), ""];

export const plain = (text: string): Draw => block(() => showable(text));

export const json = (value: unknown): Draw => plain(prettyJson(value));

const MAX_TERM = 28;

/** Terms and their meanings, in two columns. */
export const glossary =
  (given: string[][]): Draw =>
  (width) => {
    const rows = given.map((row) => row.map(label));
    const column = 2 + Math.min(MAX_TERM, width >> 1, Math.max(...rows.map(([term = ""]) => term.length)));
    const entries = rows.map(([term = "", meaning = ""]) => {
      const lines = fold(meaning, width - column).map((line) => " ".repeat(column) + line);
      if (term.length > column - 2) return [...fold(paint("bold", term), width), ...lines];
      return lines.with(0, paint("bold", term) + lines[0]?.slice(term.length));
    });
    return [...entries.flat(), ""];
  };
