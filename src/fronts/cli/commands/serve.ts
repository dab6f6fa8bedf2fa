import { fileURLToPath } from "node:url";
import { Integer, parseFields } from "../../../core/fields.ts";
import { harmless } from "../../../core/text.ts";
import type { Define } from "../cli.ts";
import { collect, toNumber } from "../options.ts";

// From the chunk that this file is built into.
const PAGES = "../web";

type Options = { port: number; public?: boolean; allowHost?: string[] };

export const serve: Define = (command, cli) => {
  command
    .option("--port <port>", "the port; 0 takes a free one", toNumber, 7100)
    .option("--public", "listen on every address, not only on 127.0.0.1")
    .option("--allow-host <name>", "another name by which clients call this machine (repeatable)", collect)
    .action(async (options: Options) => {
      const port = parseFields(Integer(0, 65_535), options.port, { subject: "--port" });
      const token = process.env.NEXUS_BRIDGE_TOKEN || undefined;
      const ended = new Promise((resolve) => {
        cli.signal.addEventListener("abort", resolve);
        process.once("SIGTERM", resolve);
      });
      const { startBridge } = await import("../../bridge/server.ts");
      const bridge = await startBridge(cli.serverRuntime, {
        port,
        token,
        public: options.public,
        hosts: options.allowHost,
        pages: fileURLToPath(new URL(PAGES, import.meta.url)),
        warn: (message) => process.stderr.write(`nexus: ${harmless(message)}\n`),
      });
      cli.print(
        [
          `Console  ${bridge.link}`,
          `API      ${bridge.origin}/api, and ${bridge.origin}/v1 for OpenAI clients`,
          `Token    ${token ? "as in NEXUS_BRIDGE_TOKEN" : bridge.token}`,
          ...(bridge.resumed.length > 0 ? [`Agents   ${bridge.resumed.join(", ")}`] : []),
          "Ctrl-C stops the server.",
        ].join("\n"),
      );
      await ended;
      await bridge.close();
    });
};
