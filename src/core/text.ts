// biome-ignore lint/suspicious/noControlCharactersInRegex: removing them is the point
const ESCAPE_SEQUENCE = /\u001b(?:\[[0-?]{0,64}[ -/]{0,8}[@-~]|\][^\u0007\u001b]{0,2048}(?:\u0007|\u001b\\))/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: removing them is the point
const CONTROL = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

/** Text that cannot move a cursor, recolour a terminal or reverse itself. Tabs and line feeds stay. */
export const harmless = (text: string): string => text.toWellFormed().replace(ESCAPE_SEQUENCE, "").replace(CONTROL, "");

export const oneLine = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, " ").trim();

export const shorten = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;

/** A count with its thousands marked. `toLocaleString` would add 12 ms to a command, to load its locale data. */
export const grouped = (count: number): string => String(count).replace(/(?<=^\d+)(?=(?:\d{3})+(?!\d))/g, ",");

export const plural = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

export function countLineBreaks(text: string, from = 0, to = text.length): number {
  let count = 0;
  for (let at = text.indexOf("\n", from); at !== -1 && at < to; at = text.indexOf("\n", at + 1)) count += 1;
  return count;
}
