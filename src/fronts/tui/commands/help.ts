import { invalid } from "../../../core/errors.ts";
import { glossary } from "../screen/entries.ts";
import { type Command, namesOf, usageOf } from "./command.ts";

const KEY_HELP = [
  "Keys",
  "Esc cancels · Tab completes · Up recalls · Ctrl-J starts a new line · PgUp and PgDn scroll · Ctrl-N goes to the next room · Ctrl-D leaves",
];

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
      return scene.room.show(glossary([...rows, KEY_HELP, more]), { fromTop: true });
    }
    const [, group] = Object.entries(groups).find(([name]) => name.toLowerCase() === wanted) ?? [];
    const named = commands.find((command) => namesOf(command).includes(wanted));
    const shown = group ?? commands.filter(({ name }) => named && `${name} `.startsWith(`${named.name} `));
    if (shown.length === 0) throw invalid(`There is no command or group "${rest}". /help lists them.`);
    scene.room.show(glossary(shown.map(described)), { fromTop: true });
    if (!group) await named?.help?.(scene);
  },
});
