import type { Define } from "../cli.ts";
import { type SeatOptions, withSeatOptions } from "../options.ts";
import { renderChecks } from "../seats/render-checks.ts";
import { styleFor } from "../style.ts";

export const doctor: Define = (command, cli) => {
  withSeatOptions(command)
    .option("--ask", "also put one short question to each seat, which a provider bills")
    .option("--json", "print the whole response as JSON")
    .addHelpText("after", "\nWith no seat or council named, checks every saved one. Exits 1 if a check fails.")
    .action(async ({ model, council, ask, json }: SeatOptions & { ask?: boolean; json?: boolean }) => {
      const response = await cli.runtime.call("seats.check", { seats: model, council, ask }, { signal: cli.signal });
      if (json) cli.printJson(response);
      else cli.print(renderChecks(response.checks, styleFor(process.stdout)));
      if (response.status === "failed") process.exitCode = 1;
    });
};
