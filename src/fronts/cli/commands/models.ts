import type { Define } from "../cli.ts";
import { toNumber } from "../options.ts";
import { factsOf } from "../seats/model-words.ts";
import { JSON_OPTION, reporter } from "../seats/report.ts";
import { table } from "../style.ts";

type Options = { profile?: string; endpoint?: string; timeout?: number; json?: boolean };

export const models: Define = (command, cli) => {
  command
    .command("list <adapter>", { isDefault: true })
    .description("list the models of a provider or local server, as seat names")
    .option("--profile <name>", "the credential to use")
    .option("--endpoint <url>", "where the local server listens")
    .option("--timeout <seconds>", "how long to wait (default: 60)", toNumber)
    .option(...JSON_OPTION)
    .action(async (adapter: string, options: Options) => {
      const report = reporter(cli, options);
      const { profile, endpoint, timeout } = options;
      const input = { adapter_id: adapter.toLowerCase(), profile_name: profile, endpoint, timeout_seconds: timeout };
      const response = await cli.runtime.call("models.list", input, { signal: cli.signal });
      report(response, table(response.models.map((model) => [model.seat, factsOf(model)])) || "It has no chat models.");
    });
};
