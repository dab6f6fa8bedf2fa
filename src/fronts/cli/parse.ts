import { type Command, CommanderError } from "commander";
import { invalid } from "../../core/errors.ts";

/** Runs the command that the words name. Gives false if it could only show its help. `help` is where to look on a slip. */
export async function parseAndRun(program: Command, words: string[], help: string): Promise<boolean> {
  try {
    await program.parseAsync(words, { from: "user" });
    return true;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0 || error.code === "commander.help") return error.exitCode === 0;
    throw invalid(`${error.message.replace(/^error: |\.$/g, "")}. See ${help}.`);
  }
}
