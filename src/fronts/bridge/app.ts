import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { getPath } from "hono/utils/url";
import { NexusError } from "../../core/errors.ts";
import type { Operation } from "../../core/operation.ts";
import { VERSION } from "../../core/version.ts";
import { type Access, DOOR } from "./access.ts";
import { openAiEndpoints } from "./completions.ts";
import { type Endpoint, endpointOf } from "./endpoint.ts";
import { refuse, reply, type Served } from "./exchange.ts";
import { openApi } from "./openapi.ts";
import { type Bridge, ROUTES } from "./routes.ts";
import { traceEndpoint } from "./trace-stream.ts";

async function endpointsOf(bridge: Bridge): Promise<Endpoint[]> {
  const operations = new Map((await bridge.nexus.operations()).map((operation) => [operation.name, operation]));
  const endpoints: Endpoint[] = [
    {
      method: "GET",
      path: "/api/health",
      id: "health",
      summary: "Say that the server is up.",
      input: {},
      open: true,
      answer: (exchange) => reply(exchange, { status: "ok", version: VERSION }),
    },
    {
      method: "GET",
      path: "/api/openapi.json",
      id: "openapi",
      summary: "Describe these routes.",
      input: {},
      answer: (exchange) => reply(exchange, openApi(endpoints)),
    },
    ...ROUTES.map((route) => endpointOf(route, operations.get(route.operation) as Operation, bridge)),
    traceEndpoint(bridge.nexus),
    ...openAiEndpoints(bridge.nexus),
  ];
  return endpoints;
}

/** The order is the rule: the site is checked for every request, and the token for all that comes after the pages. */
export async function createApp(bridge: Bridge, access: Access, pages: string): Promise<Hono<Served>> {
  const endpoints = await endpointsOf(bridge);
  const app = new Hono<Served>({ getPath: (request) => getPath(request).replace(DOOR, "") });
  const serve = ({ method, path, answer }: Endpoint) => app.on(method, path, answer);
  const page = serveStatic({ root: pages });

  app.onError((error, exchange) => refuse(exchange, error));
  app.use((exchange, next) => {
    access.checkSite(exchange);
    return next();
  });
  app.get("/", async (exchange, next) => {
    const token = exchange.req.query("token");
    return token === undefined ? page(exchange, next) : access.admit(exchange, token);
  });
  app.get("/assets/:file", page);
  endpoints.filter(({ open }) => open).forEach(serve);

  app.use((exchange, next) => {
    access.checkToken(exchange);
    return next();
  });
  endpoints.filter(({ open }) => !open).forEach(serve);
  for (const { path } of endpoints) {
    const methods = endpoints.flatMap((other) => (other.path === path ? other.method : [])).join(", ");
    app.all(path, (exchange) => {
      exchange.env.outgoing.setHeader("allow", methods);
      throw new NexusError("method_not_allowed", `This route takes ${methods}. Use that.`);
    });
  }
  app.all("*", () => {
    throw new NexusError("not_found", "There is no such route. /api/openapi.json lists them.");
  });
  return app;
}
