import { invalid } from "../../../core/errors.ts";
import { table } from "../../cli/style.ts";
import type { Scene } from "../desk.ts";
import { plain } from "../screen/entries.ts";
import { type Command, firstWord, namesOf } from "./command.ts";

function nameIn(word: string, sign: string): string {
  const name = (word.startsWith(sign) ? word.slice(1) : word).toLowerCase();
  if (!/^[a-z]\w{0,31}$/.test(name)) throw invalid("A name is a letter, then up to 31 letters, digits and _.");
  return name;
}

function list({ room }: Scene, entries: Record<string, string>, sign: string, none: string): void {
  const rows = Object.entries(entries).map(([name, value]) => [sign + name, value]);
  if (rows.length > 0) room.show(plain(table(rows)));
  else room.note(none);
}

function remove({ room }: Scene, entries: Record<string, string>, word: string, sign: string): void {
  const name = nameIn(word, sign);
  if (!Object.hasOwn(entries, name)) throw invalid(`${sign}${name} is not defined. /aliases and /vars list what is.`);
  delete entries[name];
  room.note(`${sign}${name} is gone.`);
}

export const SHORTHAND_COMMANDS: Command[] = [
  {
    name: "alias",
    usage: "NAME /COMMAND",
    summary: "name a command line; it may use $1 to $9, $2- for the rest, $me, $chan, $mode, $region and $topic",
    run({ desk, room }, rest, commands) {
      const [word, expansion] = firstWord(rest);
      const name = nameIn(word, "/");
      if (commands.flatMap(namesOf).includes(name)) throw invalid(`/${name} is built in. Choose another name.`);
      if (!expansion.startsWith("/")) throw invalid("An alias stands for a command. Start it with a slash.");
      desk.saved.aliases[name] = expansion;
      room.note(`/${name} now runs ${expansion}`);
    },
  },
  {
    name: "unalias",
    usage: "NAME",
    summary: "remove an alias",
    complete: ({ saved }) => Object.keys(saved.aliases),
    run: (scene, word) => remove(scene, scene.desk.saved.aliases, word, "/"),
  },
  {
    name: "aliases",
    summary: "list the aliases",
    run: (scene) => list(scene, scene.desk.saved.aliases, "/", "There is no alias. Make one with /alias."),
  },
  {
    name: "set",
    usage: "%NAME VALUE",
    summary: "define a variable, for commands and plain text",
    run({ desk, room }, rest) {
      const [word, value] = firstWord(rest);
      const name = nameIn(word, "%");
      desk.saved.variables[name] = value;
      room.note(`%${name} is now ${value}`);
    },
  },
  {
    name: "unset",
    usage: "%NAME",
    summary: "remove a variable",
    complete: ({ saved }) => Object.keys(saved.variables).map((name) => `%${name}`),
    run: (scene, word) => remove(scene, scene.desk.saved.variables, word, "%"),
  },
  {
    name: "vars",
    summary: "list the variables",
    run: (scene) => list(scene, scene.desk.saved.variables, "%", "There is no variable. Make one with /set."),
  },
];
