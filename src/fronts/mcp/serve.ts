import { finished } from "node:stream/promises";
import {
  type CallToolResult,
  fromJsonSchema,
  type JsonSchemaType,
  McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod/mini";
import { parseFields } from "../../core/fields.ts";
import type { Progress } from "../../core/operation.ts";
import { VERSION } from "../../core/version.ts";
import type { Nexus } from "../../runtime/library.ts";
import { errorEnvelope } from "../envelope.ts";
import { type Policy, type Tool, toolsOf } from "./tools.ts";

/** A client may give up on a call that stays silent for a minute, and one slow seat takes longer. */
const HEARTBEAT_MS = 15_000;

function inWords(event: Progress): string | undefined {
  if (event.type === "round") return `Round: ${event.name}`;
  if (event.type === "progress") return `${event.done} of ${event.total} ${event.label}`;
  return event.type === "seat" && event.state !== "thinking" ? `${event.member_id} ${event.state}` : undefined;
}

async function callTool(tool: Tool, input: unknown, { mcpReq }: ServerContext): Promise<CallToolResult> {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  async function tell(message: string | undefined): Promise<void> {
    if (progressToken === undefined || !message) return;
    progress += 1;
    // A client that has gone away misses nothing.
    await mcpReq
      .notify({ method: "notifications/progress", params: { progressToken, progress, message } })
      .catch(() => {});
  }
  const call = { signal: mcpReq.signal, onProgress: (event: Progress) => tell(inWords(event)) };
  const heartbeat = setInterval(() => tell("Waiting for the seats"), HEARTBEAT_MS);
  try {
    const { text, data } = await tool.run(parseFields(tool.input, input, { subject: tool.name }), call);
    return { content: [{ type: "text", text }], structuredContent: { ...data } };
  } catch (error) {
    return { content: [{ type: "text", text: errorEnvelope(error).error.message }], isError: true };
  } finally {
    clearInterval(heartbeat);
  }
}

/** Serves the tools on stdio until the client leaves. Calls that are still running are then cancelled. */
export async function serveMcp(nexus: Nexus, policy: Policy): Promise<void> {
  const running = new Set<Promise<unknown>>();
  const connection = serveStdio(() => {
    const server = new McpServer({ name: "nexus", version: VERSION });
    for (const tool of toolsOf(nexus, policy)) {
      const settings = {
        description: tool.description,
        inputSchema: fromJsonSchema(z.toJSONSchema(tool.input, { io: "input" }) as JsonSchemaType),
        annotations: { readOnlyHint: tool.readOnly, destructiveHint: false, openWorldHint: !tool.readOnly },
      };
      server.registerTool(tool.name, settings, (input, context) => {
        const result = callTool(tool, input, context).finally(() => running.delete(result));
        running.add(result);
        return result;
      });
    }
    return server;
  });
  await finished(process.stdin, { writable: false }).catch(() => {});
  await connection.close();
  await Promise.all(running);
}
