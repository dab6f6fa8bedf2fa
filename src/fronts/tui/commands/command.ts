import { homedir } from "node:os";
import { invalid } from "../../../core/errors.ts";
import type { Desk, Scene } from "../desk.ts";
import { nickOf } from "../roster.ts";

/** A line of the command table. Help, completion and the check for missing arguments all come from it. */
export interface Command {
  /** One word, or two for a subcommand. */
  name: string;
  also?: string[];
  /** Its arguments. Those in brackets may be left out. */
  usage?: string;
  summary: string;
  /**
   * A `turn` waits for the room's earlier questions and moves, and an `aside` runs beside them. Either leaves the
   * operator free to type. With neither, the command is quick, and the next line waits for it.
   */
  pace?: "turn" | "aside";
  /** The room to go to first, unless the operator is in it or in another of these. */
  rooms?: string[];
  /** Whether the typed line is left out of the scrollback, since the command shows it in its own way. */
  quiet?: boolean;
  /** What Tab offers after these words. */
  complete?(desk: Desk, words: string): string[] | "path" | Promise<string[] | "path">;
  /** More for `/help NAME`. */
  help?(scene: Scene): unknown;
  /** `commands` is the whole table. */
  run(scene: Scene, rest: string, commands: Command[]): unknown;
}

export const namesOf = ({ name, also = [] }: Command): string[] => [name, ...also];

export const usageOf = ({ name, usage }: Command): string => `/${name}${usage ? ` ${usage}` : ""}`;

/** The first word, and the rest as typed. */
export function firstWord(text: string): [string, string] {
  const [word = ""] = text.split(/\s/, 1);
  return [word, text.slice(word.length).trim()];
}

/** Words, of which a quoted one may hold spaces. A leading `~` is the home folder, as in a shell. */
export const wordsOf = (text: string): string[] =>
  [...text.matchAll(/"([^"]*)"(?!\S)|'([^']*)'(?!\S)|(?:\\ |\S)+/g)].map(([bare, double, single]) =>
    (double ?? single ?? bare.replaceAll("\\ ", " ")).replace(/^~(?=\/|$)/, homedir),
  );

/** The one path that the text names, quoted or not. */
export const pathOf = (text: string): string => wordsOf(text).join(" ");

export function oneOf<const Choice extends string>(word: string, choices: readonly Choice[]): Choice {
  const found = choices.find((choice) => choice.toLowerCase() === word.toLowerCase());
  if (found) return found;
  throw invalid(`"${word}" is not a choice. Write one of: ${choices.join(", ")}.`);
}

export const nicks = ({ roster }: Desk): string[] => roster.sitters.map(nickOf);

export function warn({ room }: Scene, { warnings = [] }: { warnings?: string[] }): void {
  for (const warning of warnings) room.note(warning, "yellow");
}
