import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { CLOUD, isCloud } from "../../auth/providers.ts";
import { keyringService } from "../../auth/vault.ts";
import { openHost, override } from "../../core/host.ts";
import { resolveRoots } from "../../core/roots.ts";
import { ballotSchema } from "../../council/ballots/ballot.ts";
import { askSeat } from "../../models/ask-seat.ts";
import { egressService } from "../../models/egress.ts";
import { startServer } from "../../testing/model-server.ts";
import { tempDir, testRuntime } from "../../testing/nexus.ts";
import { openSeat } from "../open-seat.ts";
import { membersNamed } from "../seat-names.ts";

/** In no shape that the scrubber knows, so that only knowing its value can keep it out of a text. */
export const KEY = "made-up-opaque-value";

export const MESSAGES = [
  { role: "system", content: "Be brief." },
  { role: "user", content: "First question" },
  { role: "assistant", content: "First answer" },
  { role: "user", content: "Second question" },
];

export const SCHEMA = ballotSchema({ kind: "choice", options: ["tea", "coffee"] }, true);
export const BALLOT = JSON.stringify({ rationale: "Café ☕ wins.", quotes: [], choice: "B" });

/** A keyring in memory, or with no `entries`, one that cannot be reached. */
const keyring = (entries = undefined) =>
  override(keyringService, () => async (handle) => ({
    getPassword: async () => entries.get(handle) ?? null,
    setPassword: async (password) => void entries.set(handle, password),
    deleteCredential: async () => entries.delete(handle),
  }));

/** A server whose `answer({path, body, headers}, response)` gives a body, `[status, body, headers]`, or writes its own. */
export const startScript = (answer) =>
  startServer(async (request, response) => {
    const sent = await text(request);
    const said = await answer(
      { path: request.url, headers: request.headers, body: sent && JSON.parse(sent) },
      response,
    );
    if (said === undefined) return;
    const [status, body = "", headers = {}] = Array.isArray(said) ? said : [200, said];
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });

const isPrompt = (body) => Boolean(body?.messages ?? body?.input ?? body?.contents ?? body?.message);

/** Answers prompts, and has nothing to say about its models. */
export const onPrompts = (answer) => (call, response) => (isPrompt(call.body) ? answer(call, response) : [404]);

/** A host and a runtime whose every request, wherever it was meant for, goes to `origin` and is noted in `sent`. */
export function rig(origin, { env = undefined, entries = undefined, ambientKeys = true, home = tempDir() } = {}) {
  const sent = [];
  const detour = override(egressService, (host) => (request) => {
    const { pathname, search } = new URL(request.url);
    sent.push({ url: request.url, headers: request.headers, body: request.body && JSON.parse(request.body) });
    return egressService.open(host)({ ...request, url: origin + pathname + search });
  });
  const variables = [...Object.values(CLOUD).map(({ keyVariable }) => keyVariable), "LOCAL_KEY"];
  const settings = { env: env ?? Object.fromEntries(variables.map((name) => [name, KEY])), ambientKeys };
  const overrides = [detour, keyring(entries)];
  const host = openHost({ ...settings, roots: resolveRoots({ home }, {}), inMemory: true }, overrides);
  onTestFinished(() => host.close());
  const seat = async (adapter, fields = {}, model = "m") => {
    const access = isCloud(adapter) || adapter === "ollama" ? {} : { credential_env: "LOCAL_KEY" };
    return openSeat(host, membersNamed(`${adapter}:${model}`, { ...access, ...fields })[0]);
  };
  const prompts = () => sent.filter(({ body }) => isPrompt(body));
  return { host, home, sent, prompts, seat, nexus: testRuntime({ ...settings, home, overrides }) };
}

export const ask = async (seat, request = {}) =>
  askSeat(await seat, {
    messages: MESSAGES,
    task: { type: "form", blank: "" },
    signal: new AbortController().signal,
    ...request,
  });
