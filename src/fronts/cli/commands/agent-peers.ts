import { resolve } from "node:path";
import type { Define } from "../cli.ts";
import { toNumber } from "../options.ts";
import { table } from "../style.ts";

type ShareOptions = { port?: number; skills?: boolean; registry?: string; off?: boolean };

export const peerCommands: Define = (command, cli) => {
  command
    .command("share <name>")
    .description("let peers reach an agent over MCP, on loopback and with a token")
    .option("--port <number>", "listen here (default: a free port)", toNumber)
    .option("--skills", "also offer the items that it has passed, as skills")
    .option("--registry <url>", "list it in this peer registry while it runs")
    .option("--off", "stop sharing, and void the invite")
    .action(async (name: string, options: ShareOptions) => {
      const { collaboration, invite_path, warnings = [] } = await cli.runtime.call("agent.share", { name, ...options });
      const shared = `While it runs, ${name} listens on port ${collaboration?.port}. Its invite, which is a secret: ${invite_path}`;
      cli.print([collaboration ? shared : `${name} is no longer shared.`, ...warnings].join("\n"));
    });
  command
    .command("link <name> <peer>")
    .description("let an agent approach a peer, given by name or by its invite file")
    .option("--remove", "take the licence away")
    .action(async (name: string, peer: string, { remove }: { remove?: boolean }) => {
      const which = /[./]/.test(peer) ? { invite_path: resolve(peer) } : { peer };
      const { peers } = await cli.runtime.call("agent.link", { name, ...which, remove });
      cli.print(`${name} is linked to: ${peers.map((each) => each.name).join(", ") || "nobody"}.`);
    });
  command
    .command("discover <name> <query>")
    .description("search a tool registry, and adopt what the laws admit")
    .requiredOption("--registry <url>", "the registry to search")
    .action(async (name: string, query: string, { registry }: { registry: string }) => {
      const { candidates } = await cli.runtime.call("agent.discover", { name, query, registry });
      cli.print(table(candidates.map((each) => [each.name, each.state, each.reason ?? ""])) || "Nothing was found.");
    });
};
