import { Agent, type IncomingHttpHeaders, type IncomingMessage, request } from "node:http";
import { errorCode } from "../core/errors.ts";
import { service } from "../core/host.ts";
import { LIMITS } from "../core/limits.ts";
import { isLoopback } from "./origins.ts";
import { SeatFailure } from "./seat.ts";

export interface EgressRequest {
  url: string;
  headers?: Record<string, string>;
  /** With a body the request is a POST. */
  body?: string;
  /** Ends the call wherever it is, in the body too. */
  signal: AbortSignal;
}

export interface EgressResponse {
  status: number;
  headers: IncomingHttpHeaders;
  body: AsyncIterable<Buffer>;
}

export type Egress = (request: EgressRequest) => Promise<EgressResponse>;

/** A stream wraps each few characters in an envelope, so it may be far longer than the text that it carries. */
const MAX_WIRE_BYTES = 16 * LIMITS.replyBytes;

async function* capped(response: IncomingMessage): AsyncGenerator<Buffer> {
  let size = 0;
  try {
    for await (const chunk of response) {
      size += chunk.length;
      if (size > MAX_WIRE_BYTES) break;
      yield chunk;
    }
  } catch {
    throw new SeatFailure("cut_stream", "The connection broke during the reply. Try again.");
  }
  if (size > MAX_WIRE_BYTES) throw new SeatFailure("reply_too_large", "The reply has no end. Set max_output_tokens.");
}

// An agent of our own never reads proxy variables, and its idle sockets do not keep the process alive.
const agent = new Agent({ keepAlive: true, timeout: 4000 });

async function send({ url, headers, body, signal }: EgressRequest): Promise<EgressResponse> {
  const target = new URL(url);
  if (!isLoopback(target)) throw new SeatFailure("refused_origin", `${target.origin} is not on this machine.`);
  const transport = target.protocol === "https:" ? new (await import("node:https")).Agent() : agent;
  const options = { method: body === undefined ? "GET" : "POST", headers, signal, agent: transport };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(target, options, resolve).on("error", reject).end(body);
  }).catch((error) => {
    const cause = `Nothing answers at ${target.origin} (${errorCode(error)}).`;
    throw new SeatFailure("unreachable", `${cause} Start the server, or correct the endpoint.`);
  });
  const status = response.statusCode ?? 0;
  if (status >= 300 && status < 400) {
    response.destroy();
    throw new SeatFailure(
      "redirect",
      `${target.origin} sent a redirect, which is never followed. Name the real endpoint.`,
    );
  }
  return { status, headers: response.headers, body: capped(response) };
}

/** All traffic leaves through this one function. Tests replace it with `override`. */
export const egressService = service<Egress>(() => send);
