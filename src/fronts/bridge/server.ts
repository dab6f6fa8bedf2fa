import { once, setMaxListeners } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { errorCode, NexusError } from "../../core/errors.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import { Access } from "./access.ts";
import { createApp } from "./app.ts";
import { Residents } from "./residents.ts";

export interface BridgeOptions {
  port: number;
  /** Default: a new one. */
  token?: string;
  /** Listen on every address, not only on loopback. */
  public?: boolean;
  /** Further names by which clients may call this machine. */
  hosts?: string[];
  /** The folder of the built console. */
  pages: string;
  warn(message: string): void;
  timeouts?: Partial<typeof TIMEOUTS>;
}

const TIMEOUTS = { readMs: 10_000, writeMs: 300_000, idleMs: 60_000 };
const REMINDER_MS = 60_000;

const HEADERS = new Map([
  [
    "content-security-policy",
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  ],
  ["cross-origin-opener-policy", "same-origin"],
  ["cross-origin-resource-policy", "same-origin"],
  ["referrer-policy", "no-referrer"],
  ["x-content-type-options", "nosniff"],
  ["cache-control", "no-store"],
]);

async function listen(server: Server, port: number, address: string): Promise<number> {
  try {
    await once(server.listen(port, address), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const cause = errorCode(error) === "EADDRINUSE" ? "is in use" : `cannot be used (${errorCode(error)})`;
    throw new NexusError("port_unavailable", `Port ${port} ${cause}. Choose another with --port.`);
  }
}

/** Listens, and runs the resident agents. `close` cancels what is under way and waits for it to end. */
export async function startBridge(nexus: Runtime, options: BridgeOptions) {
  const { readMs, writeMs, idleMs } = { ...TIMEOUTS, ...options.timeouts };
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const access = new Access(options);
  const residents = new Residents(nexus, closing.signal, options.warn);
  const app = await createApp({ nexus, residents }, access, options.pages);
  const answer = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const answering = new Set<Promise<void>>();

  const server = createServer(
    { requestTimeout: readMs, keepAliveTimeout: idleMs, connectionsCheckingInterval: readMs / 10 },
    (request, response) => {
      response.setHeaders(HEADERS);
      // Only output that the client leaves unread counts: a Council of slow seats may be silent for longer.
      response.setTimeout(writeMs, () => request.socket.writableLength > 0 && request.socket.destroy());
      const answered = answer(request, response).finally(() => answering.delete(answered));
      answering.add(answered);
    },
  );
  const port = await listen(server, options.port, options.public ? "0.0.0.0" : "127.0.0.1");

  const remind = (): void =>
    options.warn(
      `Port ${port} is open to the network without encryption. Whoever reads the token there controls your agents.`,
    );
  const reminder = options.public ? setInterval(remind, REMINDER_MS) : undefined;
  if (options.public) remind();

  async function close(): Promise<void> {
    clearInterval(reminder);
    closing.abort();
    server.close();
    server.closeAllConnections();
    await Promise.all([residents.ended(), ...answering]);
  }

  const resumed = await residents.reload().catch(async (error) => {
    await close();
    throw error;
  });
  const origin = `http://127.0.0.1:${port}`;
  return { origin, link: `${origin}/?token=${access.pass}`, token: access.token, resumed, close };
}
