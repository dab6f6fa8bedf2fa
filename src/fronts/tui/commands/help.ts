import { invalid } from "../../../core/errors.ts";
import { block, type Draw } from "../screen/entries.ts";
import { fold, paint } from "../screen/text.ts";
import { type Command, namesOf, usageOf } from "./command.ts";

const KEY_HELP = [
  [
    "Keys",
    "Esc cancels · Tab completes · Up recalls · Ctrl-J starts a new line · PgUp and PgDn scroll · Ctrl-N goes to the next room · Ctrl-D leaves",
  ],
];
const MAX_TERM = 28;

/** Terms and their meanings, in two columns. */
const glossary =
  (rows: string[][]): Draw =>
  (width) => {
    const column = 2 + Math.min(MAX_TERM, width >> 1, Math.max(...rows.map(([term = ""]) => term.length)));
    return rows.flatMap(([term = "", meaning = ""]) => {
      const lines = fold(meaning, width - column).map((line) => " ".repeat(column) + line);
      if (term.length > column - 2) return [...fold(paint("bold", term), width), ...lines];
      return lines.with(0, paint("bold", term) + lines[0]?.slice(term.length));
    });
  };

const headsOf = (commands: Command[]): string[] =>
  commands.map(({ name }) => name).filter((name) => !name.includes(" "));

const described = (command: Command): string[] => [
  usageOf(command),
  command.summary + (command.also ? ` (also /${command.also.join(", /")})` : ""),
];

export const helpCommand = (groups: Record<string, Command[]>): Command => ({
  name: "help",
  usage: "[COMMAND or GROUP]",
  summary: "list the commands, or explain one",
  complete: () => [
    ...new Set([...Object.keys(groups).map((name) => name.toLowerCase()), ...headsOf(Object.values(groups).flat())]),
  ],
  async run(scene, rest, commands) {
    const wanted = rest.toLowerCase().replace(/^\//, "");
    if (!wanted) {
      const rows = Object.entries(groups).map(([name, group]) => [name, `/${headsOf(group).join(" /")}`]);
      const more = ["More", "/help seats explains a group, and /help upload a command"];
      return scene.room.show(
        block(({ width }) => glossary([...rows, ...KEY_HELP, more])(width).join("\n")),
        { fromTop: true },
      );
    }
    const [, group] = Object.entries(groups).find(([name]) => name.toLowerCase() === wanted) ?? [];
    const named = commands.find((command) => namesOf(command).includes(wanted));
    const shown = group ?? commands.filter(({ name }) => named && `${name} `.startsWith(`${named.name} `));
    if (shown.length === 0) throw invalid(`There is no command or group "${rest}". /help lists them.`);
    scene.room.show(
      block(({ width }) => glossary(shown.map(described))(width).join("\n")),
      { fromTop: true },
    );
    if (!group) await named?.help?.(scene);
  },
});
