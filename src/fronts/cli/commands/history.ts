import type { Define } from "../cli.ts";
import { toNumber } from "../options.ts";
import { renderHistory } from "../render-history.ts";
import { styleFor } from "../style.ts";

type Options = { dissent?: boolean; since?: string; limit?: number; json?: boolean };

export const history: Define = (command, cli) => {
  command
    .argument("[words...]", "words that must all occur in the question, the answers or the reasons")
    .option("--dissent", "only those that ended in disagreement")
    .option("--since <when>", 'a date, an age such as 7d, or words such as "last monday"')
    .option("-n, --limit <count>", "how many to list (default: 20)", toNumber)
    .option("--json", "print them as JSON")
    .action(async (words: string[], { json, ...filter }: Options) => {
      const found = await cli.runtime.call("history.search", { query: words.join(" "), ...filter });
      if (json) cli.printJson(found);
      else cli.print(renderHistory(found, styleFor(process.stdout)));
    });
};
