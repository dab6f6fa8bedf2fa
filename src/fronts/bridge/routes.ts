import type { JsonObject } from "../../core/json.ts";
import { LIMITS } from "../../core/limits.ts";
import type { OperationName, OutputOf, Runtime } from "../../runtime/runtime.ts";
import { councilView, reviewView } from "./record-view.ts";
import type { Residents } from "./residents.ts";

export type Bridge = { nexus: Runtime; residents: Residents };

interface Extras<Response> {
  /** Default: the operation's own. */
  summary?: string;
  status?: 201;
  /** Default: 1 MiB. */
  maxBytes?: number;
  /** Turns the operation's response into the route's. */
  finish?(response: Response, bridge: Bridge, input: JsonObject): object | Promise<object>;
}

export type Route = Extras<object> & { method: string; path: string; operation: OperationName };

function route<Name extends OperationName>(line: string, operation: Name, extras: Extras<OutputOf<Name>> = {}): Route {
  const [method = "", path = ""] = line.split(" ");
  return { method, path, operation, ...(extras as Extras<object>) };
}

const WITH_EVIDENCE = { maxBytes: LIMITS.requestBytes };

/** Every operation that a client can reach. A `:field` in a path is that field of the operation's input. */
export const ROUTES = [
  route("GET /api/agents", "agent.list", {
    summary: "List the agents.",
    finish: (found, { residents }) => ({ ...found, agents: found.agents.map((agent) => residents.describe(agent)) }),
  }),
  route("POST /api/agents", "agent.create", {
    summary: "Create an agent with a seat, a workspace and a role, and run it.",
    status: 201,
    finish: async (made, { residents }) => ({ ...made, agent: await residents.start(made.agent.name) }),
  }),
  route("GET /api/roles", "agent.roles"),
  route("GET /api/agents/:name", "agent.status", {
    finish: (found, { residents }) => ({ ...found, agent: residents.describe(found.agent) }),
  }),
  route("POST /api/agents/:name/actions/:action", "agent.lifecycle", {
    summary: "Pause, resume or stop an agent. To resume one that is not running starts it here.",
    finish: async (done, { residents }, { action }) =>
      action === "resume" ? { ...done, agent: await residents.start(done.agent.name) } : done,
  }),
  route("PATCH /api/agents/:name/dials", "agent.dials"),
  route("GET /api/agents/:name/jobs", "agent.jobs"),
  route("POST /api/agents/:name/jobs", "agent.job", { status: 201 }),
  route("POST /api/agents/:name/jobs/:job_id/items", "agent.item", { status: 201 }),
  route("POST /api/agents/:name/items/:item_id/attest", "agent.attest"),
  route("GET /api/agents/:name/escalations", "agent.escalations"),
  route("POST /api/agents/:name/escalations/:id/decide", "agent.decide"),
  route("POST /api/agents/:name/escalations/:id/refer", "agent.refer"),
  route("GET /api/agents/:name/memory", "agent.memory"),
  route("POST /api/agents/:name/memory", "agent.tell", { status: 201 }),
  route("GET /api/agents/:name/trace", "agent.trace"),

  route("GET /api/councils", "history.search"),
  route("POST /api/councils", "council.ask", WITH_EVIDENCE),
  route("POST /api/preview", "council.preview", WITH_EVIDENCE),
  route("GET /api/councils/:ref", "history.show", {
    summary: "Give a past Council or review in full. `view` has it in words.",
    finish: (record) => ({ ...record, view: record.type === "review" ? reviewView(record) : councilView(record) }),
  }),
  route("GET /api/councils/:ref/follow-up", "history.follow_up"),
  route("GET /api/councils/:ref/verify", "history.verify"),
  route("GET /api/councils/:ref/receipt", "receipt.export", { finish: ({ file }) => file }),
  route("GET /api/rosters", "seats.councils"),

  route("POST /api/chat", "chat.turn"),
  route("GET /api/sessions", "chat.sessions"),
  route("GET /api/sessions/:session", "chat.session"),
  route("DELETE /api/sessions/:session", "chat.delete"),

  route("GET /api/secrets", "auth.keys", {
    summary: "Say for which cloud providers the server has a key.",
    finish: ({ status, keys }) => ({
      status,
      keys: keys.map(({ adapter_id, profiles }) => ({ adapter_id, exists: profiles.length > 0 })),
    }),
  }),

  route("POST /v1/register", "agent.registry.register"),
  route("POST /v1/heartbeat", "agent.registry.heartbeat"),
  route("POST /v1/withdraw", "agent.registry.withdraw"),
  route("GET /v1/peers", "agent.registry.peers"),
];
