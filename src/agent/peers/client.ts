import { Readable } from "node:stream";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { Host } from "../../core/host.ts";
import { LIMITS } from "../../core/limits.ts";
import { VERSION } from "../../core/version.ts";
import { egressService } from "../../models/egress.ts";

/** An MCP client whose traffic leaves through our egress, to that one origin. `signal` ends all of it. */
export async function connect(host: Host, uri: string, signal: AbortSignal, token?: string): Promise<Client> {
  const url = new URL(uri);
  async function fetch(target: string | URL, init?: RequestInit): Promise<Response> {
    // Nothing here listens for a server's own messages, so no stream is opened for them.
    if (init?.method !== "POST") return new Response(null, { status: 405 });
    const { status, headers, body } = await host.use(egressService)({
      url: String(target),
      headers: { ...Object.fromEntries(new Headers(init.headers)), ...(token && { authorization: `Bearer ${token}` }) },
      body: String(init.body),
      signal: AbortSignal.any([signal, init.signal ?? signal]),
      origins: [url.origin],
      maxBytes: LIMITS.replyBytes,
    });
    const stream = status === 204 ? null : (Readable.toWeb(Readable.from(body)) as ReadableStream);
    return new Response(stream, {
      status,
      headers: Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]),
    });
  }
  const client = new Client({ name: "nexus", version: VERSION });
  await client.connect(new StreamableHTTPClientTransport(url, { fetch }), { signal });
  return client;
}
