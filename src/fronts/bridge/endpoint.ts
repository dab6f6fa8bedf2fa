import * as z from "zod/mini";
import type { CallOptions } from "../../core/dispatcher.ts";
import type { Json, JsonObject } from "../../core/json.ts";
import type { Operation } from "../../core/operation.ts";
import { frame, streamEvents } from "./events.ts";
import { departure, type Exchange, readBody, reply } from "./exchange.ts";
import type { Bridge, Route } from "./routes.ts";

export type Schema = { type?: string; description?: string; properties?: Record<string, Schema>; required?: string[] };

/** What is both served and described. */
export interface Endpoint {
  method: string;
  path: string;
  id: string;
  summary: string;
  /** The fields of the path, and of the query or the body. */
  input: Schema;
  status?: number;
  /** What it may answer with. Default: JSON. */
  types?: string[];
  /** It needs no token. */
  open?: boolean;
  answer(exchange: Exchange): Response | Promise<Response>;
}

export const JSON_TYPE = "application/json";
export const EVENTS_TYPE = "text/event-stream";

export const hasBody = (method: string): boolean => method === "POST" || method === "PATCH";

export function schemaOf(input: z.ZodMiniType): Schema {
  const { $schema, ...schema } = z.toJSONSchema(input, { io: "input", unrepresentable: "any" });
  return schema as Schema;
}

/** A URL holds only text. What does not read as the field's type stays text, for the operation to refuse. */
function typed(text: string, { type }: Schema = {}): Json {
  if (type === "integer" && /^-?\d+$/.test(text)) return Number(text);
  return type === "boolean" && /^(true|false)$/.test(text) ? text === "true" : text;
}

export function endpointOf(route: Route, operation: Operation, bridge: Bridge): Endpoint {
  const { method, path, summary = operation.summary, status, maxBytes, finish } = route;
  const input = schemaOf(operation.input);
  const fieldsOf = (texts: Record<string, string>): JsonObject =>
    Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, typed(text, input.properties?.[name])]));

  async function answer(exchange: Exchange): Promise<Response> {
    const { req } = exchange;
    const given = hasBody(method) ? await readBody(exchange, maxBytes) : fieldsOf(req.query());
    const fields = { ...given, ...fieldsOf(req.param()) };
    async function call(options: CallOptions): Promise<object> {
      const response = await bridge.nexus.dispatch(operation.name, fields, options);
      return finish ? finish(response, bridge, fields) : response;
    }
    if (method !== "POST" || req.header("accept") !== EVENTS_TYPE) {
      return reply(exchange, await call({ signal: departure(exchange) }), status);
    }
    return streamEvents(exchange, async ({ signal, write }) => {
      // A text event repeats all that went before it, which would pile up for a slow client.
      const response = await call({
        signal,
        onProgress: (event) => event.type !== "text" && write(frame(event, "progress")),
      });
      write(frame(response, "result"));
    });
  }

  const types = method === "POST" ? [JSON_TYPE, EVENTS_TYPE] : undefined;
  return { method, path, id: operation.name, summary, input, status, types, answer };
}
