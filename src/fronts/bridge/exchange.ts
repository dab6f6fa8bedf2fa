import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Context } from "hono";
import { canonical } from "../../core/canonical.ts";
import { invalid, NexusError, NotStored } from "../../core/errors.ts";
import { isJsonObject, type JsonObject } from "../../core/json.ts";
import { LIMITS, MIB, mebibytes } from "../../core/limits.ts";
import { parseJson } from "../../core/parse-json.ts";
import { errorEnvelope } from "../envelope.ts";

export type Served = { Bindings: HttpBindings };

/** One request and its response. */
export type Exchange = Context<Served>;

/** The first that fits an error's code. Any other error is the request's fault. */
const STATUSES: [RegExp, number][] = [
  [/^unauthorized$/, 401],
  [/^budget_exceeded$/, 402],
  [/^foreign_|_denied$/, 403],
  [/not_found$/, 404],
  [/^method_not_allowed$/, 405],
  [/^agent_(exists|running)$|^trap_incident_active$|^registry_full$/, 409],
  [/_too_large$/, 413],
  [/^unsupported_media_type$/, 415],
  [/^internal_error$|^invalid_config$|_corrupt$|_damaged$|^store_/, 500],
  [/^parse_failure$/, 502],
  [/_unavailable$|^auth_|^cancelled$/, 503],
];

/** Written straight to the socket: a web `Response` would cost more than most operations do. */
export function reply({ env: { outgoing } }: Exchange, value: object, status = 200): Response {
  const body = Buffer.from(canonical(value));
  outgoing.writeHead(status, { "content-type": "application/json", "content-length": body.length }).end(body);
  return RESPONSE_ALREADY_SENT;
}

export function refuse(exchange: Exchange, thrown: unknown): Response {
  const envelope = errorEnvelope(thrown);
  // OpenAI's clients would otherwise send it again, and inference that may have run is never repeated.
  exchange.env.outgoing.setHeader("x-should-retry", "false");
  if (thrown instanceof Error && thrown.cause instanceof NotStored) return reply(exchange, envelope, 404);
  return reply(exchange, envelope, STATUSES.find(([codes]) => codes.test(envelope.error.code))?.[1] ?? 400);
}

/** Aborted when the client goes away. */
export function departure({ env: { outgoing } }: Exchange): AbortSignal {
  if (outgoing.destroyed) return AbortSignal.abort();
  const controller = new AbortController();
  outgoing.once("close", () => outgoing.writableEnded || controller.abort());
  return controller.signal;
}

/** No other type is read, since a browser lets any page send those unasked. */
export async function readBody({ req, env }: Exchange, maxBytes = MIB): Promise<JsonObject> {
  if (!/^application\/json\s*(;|$)/i.test(req.header("content-type") ?? "")) {
    throw new NexusError("unsupported_media_type", 'The body must be JSON. Send "Content-Type: application/json".');
  }
  function admit(bytes: number): void {
    if (bytes <= maxBytes) return;
    throw new NexusError("request_too_large", `The body is over this route's ${mebibytes(maxBytes)}. Send less.`);
  }
  admit(Number(req.header("content-length") ?? 0));
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of env.incoming.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    admit(bytes);
    chunks.push(chunk);
  }
  const body = parseJson(new TextDecoder().decode(Buffer.concat(chunks)) || "{}", LIMITS.requestValues);
  if (!isJsonObject(body)) throw invalid("The body must be a JSON object. Put its fields in braces.");
  return body;
}
