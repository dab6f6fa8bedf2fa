import { type AutocompleteItem, type AutocompleteProvider, CombinedAutocompleteProvider } from "@earendil-works/pi-tui";
import { namesOf } from "../commands/command.ts";
import { findCommand } from "../commands/run.ts";
import { COMMANDS } from "../commands/table.ts";
import type { Desk } from "../desk.ts";
import { nickOf } from "../roster.ts";
import { label } from "../screen/text.ts";

const item = (value: string, description?: string): AutocompleteItem => ({ value, label: label(value), description });

const startingWith = (word: string, items: AutocompleteItem[]): AutocompleteItem[] =>
  items.filter(({ value }) => value.toLowerCase().startsWith(word.toLowerCase()));

function commandItems({ saved }: Desk): AutocompleteItem[] {
  const heads = COMMANDS.filter(({ name }) => !name.includes(" "));
  return [
    ...heads.map(({ name, summary }) => item(`/${name}`, summary)),
    ...heads.flatMap((command) =>
      namesOf(command)
        .slice(1)
        .map((name) => item(`/${name}`, `as /${command.name}`)),
    ),
    ...Object.entries(saved.aliases).map(([name, expansion]) => item(`/${name}`, label(expansion))),
  ];
}

/** What may follow the words of a command. Nothing means that a path does. */
async function argumentItems(desk: Desk, words: string): Promise<AutocompleteItem[] | undefined> {
  const { command, rest } = findCommand(COMMANDS, words) ?? {};
  const subcommands = COMMANDS.filter(({ name }) => name.startsWith(`${words.toLowerCase()} `));
  const offered = await command?.complete?.(desk, rest ?? "");
  if (offered === "path") return undefined;
  return [
    ...subcommands.map(({ name, summary }) => item(name.slice(words.length + 1), summary)),
    ...(offered ?? []).map((value) => item(value)),
  ];
}

/** Commands show as they are typed. Tab completes their arguments, and nicks or paths in plain text. */
export function completion(desk: Desk): AutocompleteProvider {
  const paths = new CombinedAutocompleteProvider([], process.cwd());
  const ours = new WeakSet<AutocompleteItem>();
  return {
    async getSuggestions(lines, line, column, options) {
      const before = lines[line]?.slice(0, column) ?? "";
      const prefix = /\S*$/.exec(before.slice(-4096))?.[0] ?? "";
      const words = before.slice(0, before.length - prefix.length).trim();
      const inCommand = line === 0 && before.startsWith("/");
      let offered: AutocompleteItem[] | undefined;
      if (inCommand && !words) offered = commandItems(desk);
      else if (!options.force) return null;
      else if (inCommand) offered = await argumentItems(desk, words.slice(1)).catch(() => []);
      else if (!/[./~]/.test(prefix[0] ?? "")) offered = desk.roster.sitters.map((sitter) => item(nickOf(sitter)));
      if (!offered) return paths.getSuggestions(lines, line, column, options);
      const items = startingWith(prefix, offered);
      for (const each of items) ours.add(each);
      return { items, prefix };
    },
    applyCompletion(lines, line, column, chosen, prefix) {
      if (!ours.has(chosen)) return paths.applyCompletion(lines, line, column, chosen, prefix);
      const text = lines[line] ?? "";
      // Keys that come in a burst outrun the menu, so the word is read again.
      const start = prefix.startsWith("/") ? 0 : text.lastIndexOf(" ", column - 1) + 1;
      if (startingWith(text.slice(start, column), [chosen]).length === 0)
        return { lines, cursorLine: line, cursorCol: column };
      const head = `${text.slice(0, start)}${chosen.value}${chosen.value.endsWith(":") ? "" : " "}`;
      return { lines: lines.with(line, head + text.slice(column)), cursorLine: line, cursorCol: head.length };
    },
  };
}
