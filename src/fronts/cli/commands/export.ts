import { libraryOf } from "../../../runtime/library.ts";
import type { Define } from "../cli.ts";
import { writeOutput } from "../write-output.ts";

export const exportCommand: Define = (command, cli) => {
  command
    .argument("[ref]", "last, or the start of a ref", "last")
    .requiredOption("--out <file>", "the file to write, or - for stdout")
    .action(async (ref: string, { out }: { out: string }) => {
      const { text, fingerprint } = await libraryOf(cli.runtime).export(ref);
      writeOutput(out, text);
      if (out === "-") return;
      cli.print(`Wrote ${out}. It holds the question, the replies and all of the evidence.\nSigned by ${fingerprint}`);
    });
};
