import { Agent, type IncomingHttpHeaders, type IncomingMessage, request } from "node:http";
import { CLOUD } from "../auth/providers.ts";
import { errorCode } from "../core/errors.ts";
import { service } from "../core/host.ts";
import { LIMITS } from "../core/limits.ts";
import { grouped } from "../core/text.ts";
import { isLoopback } from "./origins.ts";
import { SeatFailure } from "./seat.ts";
import { NO_USAGE } from "./usage.ts";

export interface EgressRequest {
  url: string;
  headers?: Record<string, string>;
  /** With a body the request is a POST. */
  body?: string;
  /** Ends the call wherever it is, in the body too. */
  signal: AbortSignal;
  /** The only origins allowed, in place of the default: this machine and the providers' fixed origins. */
  origins?: readonly string[];
  /** Reading more of the body than this fails as `reply_too_large`. To take only its start, stop reading. */
  maxBytes?: number;
}

export interface EgressResponse {
  status: number;
  headers: IncomingHttpHeaders;
  body: AsyncIterable<Buffer>;
}

export type Egress = (request: EgressRequest) => Promise<EgressResponse>;

/** A stream wraps each few characters in an envelope, so it may be far longer than the text that it carries. */
const MAX_WIRE_BYTES = 16 * LIMITS.replyBytes;
const DRAIN_MS = 100;
const PROVIDER_ORIGINS = Object.values(CLOUD).map(({ origin }) => origin);

function isAllowed(target: URL, origins: EgressRequest["origins"]): boolean {
  if (!/^https?:$/.test(target.protocol) || target.username || target.password) return false;
  return origins ? origins.includes(target.origin) : isLoopback(target) || PROVIDER_ORIGINS.includes(target.origin);
}

async function* capped(response: IncomingMessage, maxBytes: number): AsyncGenerator<Buffer> {
  let size = 0;
  try {
    for await (const chunk of response.iterator({ destroyOnReturn: false })) {
      size += chunk.length;
      if (size > maxBytes) break;
      yield chunk;
    }
  } catch {
    throw new SeatFailure("cut_stream", "The connection broke during the reply. Try again.");
  } finally {
    // A reader stops at the protocol's end marker. If HTTP's own follows, the connection can serve the next call.
    response.on("error", () => {}).resume();
    if (!response.complete) setTimeout(() => response.complete || response.destroy(), DRAIN_MS).unref();
  }
  if (size > maxBytes) {
    throw new SeatFailure("reply_too_large", `The reply passed ${grouped(maxBytes)} bytes. Ask for less.`);
  }
}

function connectionFailure(target: URL, code: string | undefined): SeatFailure {
  if (code === "ECONNRESET" || code === "EPIPE") {
    return new SeatFailure("cut_stream", `${target.origin} closed the connection before it replied. Try again.`);
  }
  if (/CERT|SIGNATURE/.test(code ?? "")) {
    const cause = `The certificate of ${target.origin} is not trusted (${code}).`;
    return new SeatFailure("unreachable", `${cause} If its issuer is yours, name it in NODE_EXTRA_CA_CERTS.`, NO_USAGE);
  }
  const remedy = isLoopback(target)
    ? "Start the server, or correct the endpoint."
    : "Check the network; a proxy is never used.";
  return new SeatFailure("unreachable", `Nothing answers at ${target.origin} (${code}). ${remedy}`, NO_USAGE);
}

// An agent of our own never reads proxy variables, and its idle sockets do not keep the process alive.
const POOL = { keepAlive: true, timeout: 4000 };
const plainAgent = new Agent(POOL);
let secureAgent: Promise<Agent> | undefined;

function agentFor({ protocol }: URL): Agent | Promise<Agent> {
  if (protocol === "http:") return plainAgent;
  secureAgent ??= import("node:https").then((https) => new https.Agent(POOL));
  return secureAgent;
}

async function send({ url, headers, body, signal, origins, maxBytes }: EgressRequest): Promise<EgressResponse> {
  const target = new URL(url);
  if (!isAllowed(target, origins)) {
    throw new SeatFailure("refused_origin", `${target.origin} is not an allowed origin. Name one that is.`, NO_USAGE);
  }
  const options = { method: body === undefined ? "GET" : "POST", headers, agent: await agentFor(target) };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    signal.throwIfAborted();
    const sent = request(target, options, resolve).on("error", reject);
    // Node's own `signal` option stays on the socket, and would fail it after it has gone back to the pool.
    const abort = (): void => void sent.destroy();
    signal.addEventListener("abort", abort, { once: true });
    sent.once("close", () => signal.removeEventListener("abort", abort)).end(body);
  }).catch((error) => {
    throw connectionFailure(target, errorCode(error));
  });
  const status = response.statusCode ?? 0;
  if (status >= 300 && status < 400) {
    response.destroy();
    const cause = `${target.origin} sent a redirect, which is never followed.`;
    throw new SeatFailure("redirect", `${cause} Name the real endpoint.`, NO_USAGE);
  }
  return { status, headers: response.headers, body: capped(response, maxBytes ?? MAX_WIRE_BYTES) };
}

/** All traffic leaves through this one function. Tests replace it with `override`. */
export const egressService = service<Egress>(() => send);
