import { invalid } from "../../../core/errors.ts";
import { libraryOf } from "../../../runtime/library.ts";
import type { Define } from "../cli.ts";
import { isStoredRef } from "../refs.ts";
import { renderVerification } from "../render-history.ts";
import { styleFor } from "../style.ts";

export const verify: Define = (command, cli) => {
  command
    .argument("<file-or-ref>", "an exported file, last, or the start of a ref")
    .option("--key <fingerprint>", "require the file to be signed by this key")
    .option("--json", "print the outcome as JSON")
    .addHelpText("after", "\nExits 0 if it verifies, 1 if it does not, 2 on an error.")
    .action(async (name: string, { key, json }: { key?: string; json?: boolean }) => {
      const stored = isStoredRef(name);
      if (stored && key !== undefined)
        throw invalid("Only an exported file has a signature. Drop --key, or give a file.");
      const outcome = await libraryOf(cli.runtime).verify(stored ? { ref: name } : { path: name, key });
      if (json) cli.printJson(outcome);
      else cli.print(renderVerification(outcome, key !== undefined, styleFor(process.stdout)));
      process.exitCode = outcome.status === "verified" ? 0 : 1;
    });
};
