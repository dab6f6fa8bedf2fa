import { Argument, type Command } from "commander";
import type { Define } from "../cli.ts";

/** The words that may follow each command, by its path, such as `nexus agent create`. */
function wordsByPath(command: Command, path: string): [path: string, words: string[]][] {
  const subcommands = command.createHelp().visibleCommands(command);
  const flags = command
    .createHelp()
    .visibleOptions(command)
    .flatMap(({ long }) => long ?? []);
  const choices = command.registeredArguments[0]?.argChoices ?? [];
  const own: [string, string[]] = [path, [...subcommands.map((each) => each.name()), ...choices, ...flags]];
  return [
    own,
    ...subcommands.flatMap((each) => (each.name() === "help" ? [] : wordsByPath(each, `${path} ${each.name()}`))),
  ];
}

const bash = (paths: [string, string[]][]): string => `_nexus_words() {
  case $1 in
${paths.map(([path, words]) => `    "${path}") echo "${words.join(" ")}" ;;`).join("\n")}
  esac
}
_nexus() {
  local at=nexus word index
  for ((index = 1; index < COMP_CWORD; index++)); do
    word=\${COMP_WORDS[index]}
    [ -n "$(_nexus_words "$at $word")" ] && at="$at $word"
  done
  word=\${COMP_WORDS[COMP_CWORD]}
  COMPREPLY=($(compgen -W "$(_nexus_words "$at")" -X "$([[ $word == -* ]] || echo '-*')" -- "$word"))
}
complete -o default -F _nexus nexus`;

const fish = (paths: [string, string[]][]): string =>
  paths
    .flatMap(([path, words]) => {
      const seen = path
        .split(" ")
        .slice(1)
        .map((name) => `__fish_seen_subcommand_from ${name}`);
      const when = seen.join("; and ") || "__fish_use_subcommand";
      return words.map(
        (word) => `complete -c nexus -n '${when}' ${word.startsWith("--") ? `-l ${word.slice(2)}` : `-a ${word}`}`,
      );
    })
    .join("\n");

const SHELLS = {
  bash,
  zsh: (paths: [string, string[]][]) => `autoload -U bashcompinit && bashcompinit\n${bash(paths)}`,
  fish,
};

export const completions: Define = (command, cli) => {
  command
    .addArgument(new Argument("<shell>").choices(Object.keys(SHELLS)))
    .addHelpText(
      "after",
      '\nIn ~/.bashrc or ~/.zshrc: eval "$(nexus completions bash)"\nIn config.fish: nexus completions fish | source',
    )
    .action((shell: keyof typeof SHELLS) => cli.print(SHELLS[shell](wordsByPath(command.parent ?? command, "nexus"))));
};
