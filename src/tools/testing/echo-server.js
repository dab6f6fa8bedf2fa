import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const server = new McpServer({ name: "echo", version: "1" });
server.registerTool(
  "shout",
  { description: "Repeat a text.", inputSchema: z.object({ text: z.string() }), annotations: { readOnlyHint: true } },
  ({ text }) => ({ content: [{ type: "text", text: text.toUpperCase() }] }),
);
await server.connect(new StdioServerTransport());
