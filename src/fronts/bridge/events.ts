import { once } from "node:events";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { errorEnvelope } from "../envelope.ts";
import { departure, type Exchange } from "./exchange.ts";

const KEEPALIVE_MS = 15_000;

export interface EventStream {
  signal: AbortSignal;
  write(frames: string | Buffer): void;
  /** Settles once the client has taken what was written. */
  drained(): Promise<unknown>;
}

export const frame = (data: object, event?: string, id?: number): string =>
  `${id ? `id: ${id}\n` : ""}${event ? `event: ${event}\n` : ""}data: ${JSON.stringify(data)}\n\n`;

/** Answers with server-sent events. A failure after the start is the last event, `failure`. */
export async function streamEvents(exchange: Exchange, produce: (stream: EventStream) => Promise<void>) {
  const { outgoing } = exchange.env;
  const signal = departure(exchange);
  outgoing.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  const keepalive = setInterval(() => outgoing.writableLength === 0 && outgoing.write(":\n\n"), KEEPALIVE_MS);
  try {
    await produce({
      signal,
      write: (frames) => outgoing.write(frames),
      drained: async () => outgoing.writableNeedDrain && once(outgoing, "drain", { signal }),
    });
  } catch (error) {
    if (!signal.aborted) outgoing.write(frame(errorEnvelope(error), "failure"));
  }
  clearInterval(keepalive);
  outgoing.end();
  return RESPONSE_ALREADY_SENT;
}
