import type { Client } from "@modelcontextprotocol/client";
import { invalid } from "../core/errors.ts";
import { type Host, service } from "../core/host.ts";
import { harmless, oneLine, shorten } from "../core/text.ts";
import { VERSION } from "../core/version.ts";
import { protect, redact } from "../scrubber/scrub.ts";
import type { McpServer } from "./config.ts";
import type { Tool } from "./tool.ts";

/** A connected server's tools, named `SERVER.TOOL`. Whatever it says of itself, each one is dangerous. */
export async function mcpTools(server: string, client: Client): Promise<Tool<"dangerous">[]> {
  const { tools } = await client.listTools();
  return tools.map(({ name, description, inputSchema }) => ({
    name: `${server}.${name}`,
    summary: shorten(redact(oneLine(harmless(description ?? ""))), 300),
    class: "dangerous",
    parameters: () => inputSchema,
    plan: (args, { signal }) => ({
      details: `The MCP server "${server}" runs outside the sandbox.\n${JSON.stringify(args, null, 2)}`,
      async run() {
        const { content, isError } = await client.callTool({ name, arguments: { ...args } }, { signal });
        const text = content.map((part) => (part.type === "text" ? part.text : `[${part.type}]`)).join("\n");
        return { status: isError ? "error" : "ok", text };
      },
    }),
  }));
}

const running = service(
  () => ({ clients: [] as Client[], tools: new Map<string, Promise<Tool[]>>() }),
  async ({ clients }) => void (await Promise.all(clients.map((client) => client.close()))),
);

async function start(host: Host, name: string, { command, args, pass_env }: McpServer): Promise<Tool[]> {
  const { Client } = await import("@modelcontextprotocol/client");
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const env = Object.fromEntries(pass_env.map((variable) => [variable, host.env[variable] ?? ""]));
  for (const value of Object.values(env)) protect(value);
  const client = new Client({ name: "nexus", version: VERSION });
  host.use(running).clients.push(client);
  try {
    await client.connect(new StdioClientTransport({ command, args, env, stderr: "ignore" }));
    return await mcpTools(name, client);
  } catch {
    throw invalid(`The MCP server "${name}" did not start. Check [tools.mcp.${name}] in config.toml.`);
  }
}

/** The tools of a server that runs as a program. It starts on first use and ends with the runtime. */
export function serverTools(host: Host, name: string, server: McpServer): Promise<Tool[]> {
  const { tools } = host.use(running);
  const key = JSON.stringify([name, server]);
  const started = tools.get(key) ?? start(host, name, server);
  tools.set(key, started);
  return started;
}
