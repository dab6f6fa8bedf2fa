import { escapeRegExp } from "../../core/text.ts";
import { splitObjects } from "../../council/ballots/loose-json.ts";
import { listedMove, type Position } from "../engine/position.ts";

/** A move is short, and a model that rambles ends with it. */
const TAIL_CHARS = 4000;
const MOVE_FIELD = /^(move|choice|choice_id|action|answer)$/i;

const bare = (text: string): string =>
  text
    .replace(/[*`"']/g, "")
    .replace(/^[\s>#-]*(?:(?:my |final )?(?:move|choice|answer)\s?(?::|is)\s)?/i, "")
    .trim()
    .replace(/[.!]$/, "");

/** The legal move that a reply states: in its JSON, as its last line, or as the only one that it mentions. */
export function readMove(position: Position, seat: number, reply: string, legal: string[]): string | undefined {
  const listed = (text: string): string | undefined => listedMove(position, seat, bare(text), legal);
  const text = reply.slice(-TAIL_CHARS).trim();
  const fields = splitObjects(text).objects.flatMap((object) => Object.entries(object));
  const stated = fields.findLast(([name]) => MOVE_FIELD.test(name))?.[1];
  if (typeof stated === "string") return listed(stated);
  const lastLine = listed(text.slice(text.lastIndexOf("\n") + 1));
  if (lastLine) return lastLine;
  const mentioned = legal.filter((move) => new RegExp(`(?<![\\w-])${escapeRegExp(move)}(?![\\w-])`, "i").test(text));
  const whole = mentioned.filter((move) => !mentioned.some((other) => other.startsWith(`${move} `)));
  return whole.length === 1 ? whole[0] : undefined;
}
