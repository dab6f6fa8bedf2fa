import type { Cli } from "../cli.ts";

/** Words for a person at a terminal, and the operation's JSON for a pipe or `--json`. */
export function reporter(cli: Cli, { json }: { json?: boolean }) {
  cli.speaksJson = Boolean(json) || !process.stdout.isTTY;
  return (response: object, inWords: string): void => (cli.speaksJson ? cli.printJson(response) : cli.print(inWords));
}

export const JSON_OPTION = ["--json", "print JSON, as when the output is piped"] as const;
