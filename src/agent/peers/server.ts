import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import {
  createMcpHandler,
  hostHeaderValidationResponse,
  localhostAllowedHostnames,
  McpServer,
} from "@modelcontextprotocol/server";
import * as z from "zod/mini";
import { errorCode, NexusError } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import { MIB } from "../../core/limits.ts";
import type { Context } from "../../core/operation.ts";
import { isSameSecret } from "../../core/same-secret.ts";
import { VERSION } from "../../core/version.ts";
import { scrubJson } from "../../scrubber/scrub-json.ts";
import type { Spec } from "../spec.ts";
import type { Agent } from "../store/agent.ts";
import { readInvite } from "./invite.ts";
import { offers } from "./offer.ts";
import { stayRegistered } from "./registry-client.ts";

function described(schema: z.ZodMiniObject) {
  const json = () => z.toJSONSchema(schema, { io: "input" });
  return { "~standard": { ...schema["~standard"], jsonSchema: { input: json, output: json } } };
}

function mcpServer(agent: Agent, withSkills: boolean): McpServer {
  const server = new McpServer({ name: agent.name, version: VERSION });
  for (const { name, description, input, answer } of offers(withSkills)) {
    server.registerTool(name, { description, inputSchema: described(input) }, (args) => {
      const structuredContent = agent.write(() => answer(agent, scrubJson(args as JsonObject).value));
      return { content: [{ type: "text", text: JSON.stringify(structuredContent) }], structuredContent };
    });
  }
  return server;
}

/** Serves MCP on loopback to whoever holds the invite. Gives the function that ends it. */
export async function servePeers(
  context: Context,
  agent: Agent,
  { port, skills, registry }: NonNullable<Spec["collaboration"]>,
): Promise<() => Promise<void>> {
  const { token, version: _, ...card } = readInvite(agent.files.invite);
  const handler = createMcpHandler(() => mcpServer(agent, skills), { maxRequestBodySize: MIB });

  function respond(request: Request): Response | Promise<Response> {
    // A peer is a program. Only a web page sends an Origin.
    if (request.headers.has("origin")) return new Response(null, { status: 403 });
    const foreignHost = hostHeaderValidationResponse(request, localhostAllowedHostnames());
    const invited = isSameSecret(request.headers.get("authorization"), `Bearer ${token}`);
    // The operator may withdraw the invite while the agent runs.
    const current = invited && agent.spec.collaboration && readInvite(agent.files.invite).token === token;
    return foreignHost ?? (current ? handler.fetch(request) : new Response(null, { status: 401 }));
  }

  const server = createServer(
    { requestTimeout: 10_000 },
    getRequestListener(respond, { overrideGlobalObjects: false }),
  );
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error) => {
    const remedy = `Free it, or run "nexus agent share ${agent.name} --port PORT" and link its peers again.`;
    throw new NexusError("port_unavailable", `Port ${port} cannot be used (${errorCode(error)}). ${remedy}`);
  });
  const withdraw = registry ? await stayRegistered(context, registry, card) : undefined;
  return async () => {
    await withdraw?.();
    await handler.close();
    server.closeAllConnections();
    server.close();
  };
}
