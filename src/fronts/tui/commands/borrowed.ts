import { Command as Program } from "commander";
import { invalid } from "../../../core/errors.ts";
import type { Runtime } from "../../../runtime/runtime.ts";
import { Cli, type Define } from "../../cli/cli.ts";
import { parseAndRun } from "../../cli/parse.ts";
import type { Scene } from "../desk.ts";
import { plain } from "../screen/entries.ts";
import { uncoloured } from "../screen/text.ts";
import { type Command, nicks, wordsOf } from "./command.ts";

type Load = () => Promise<Define>;

/** The command line's surroundings, with the room for its output and Esc for its Ctrl-C. */
class CliInRoom extends Cli {
  readonly #scene: Scene;

  constructor(scene: Scene) {
    super();
    this.#scene = scene;
  }

  override get runtime(): Runtime {
    return this.#scene.desk.runtime;
  }

  override get signal(): AbortSignal {
    return this.#scene.signal;
  }

  override print(text: string): void {
    this.#scene.room.show(plain(uncoloured(text).trimEnd()), { fromTop: true });
  }
}

async function programFor(name: string, load: Load, cli: Cli): Promise<Program> {
  const program = new Program(`/${name}`).exitOverride();
  const print = (text: string): void => cli.print(text);
  program.configureOutput({ writeOut: print, writeErr: print, outputError: () => {} });
  (await load())(program, cli);
  return program;
}

/** A command that is the same here as on the command line, subcommands and options included. */
export function borrowed(command: Omit<Command, "run">, load: Load): Command {
  async function run(scene: Scene, rest: string): Promise<void> {
    const words = wordsOf(rest);
    if (words.includes("-")) throw invalid("There is no piped input here. Name a file.");
    const program = await programFor(command.name, load, new CliInRoom(scene));
    await parseAndRun(program, words, `/help ${command.name}`);
  }
  return {
    pace: "aside",
    help: (scene) => run(scene, "--help"),
    async complete(desk, words) {
      if (words) return wordsOf(words).length > 1 ? "path" : nicks(desk);
      return (await programFor(command.name, load, new Cli())).commands.map((each) => each.name());
    },
    ...command,
    run,
  };
}
