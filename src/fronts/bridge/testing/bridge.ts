import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { createParser } from "eventsource-parser";
import { onTestFinished } from "vitest";
import { spawnCli, tempDir, testRuntime } from "../../../testing/nexus.ts";
import { startBridge } from "../server.ts";

function clientOf(origin, token) {
  /** Sends exactly these headers, which `fetch` would not. An undefined one is left out. */
  async function open(line, body = undefined, { headers = {}, signal = undefined } = {}) {
    const [method, path] = line.split(" ");
    const all = { authorization: `Bearer ${token}`, "content-type": "application/json", ...headers };
    const sent = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
    const request = httpRequest(origin, { method, path, headers: sent, signal, agent: false });
    request.on("error", () => {}).end(typeof body === "object" ? JSON.stringify(body) : body);
    return (await once(request, "response"))[0];
  }

  async function send(...args) {
    const response = await open(...args);
    const raw = await text(response);
    const body = raw && response.headers["content-type"] === "application/json" ? JSON.parse(raw) : raw;
    return { status: response.statusCode, headers: response.headers, body, raw };
  }

  /** Gives a list that fills with the stream's events. */
  async function listen(line, body = undefined, headers = {}) {
    const response = await open(line, body, { headers: { accept: "text/event-stream", ...headers } });
    const events = [];
    const parser = createParser({ onEvent: (event) => events.push({ ...event, data: JSON.parse(event.data) }) });
    response.setEncoding("utf8").on("data", parser.feed);
    response.on("error", () => {});
    return Object.assign(events, { response });
  }

  return { send, listen };
}

/** A Bridge in this process, on a free loopback port. */
export async function testBridge({ home = tempDir(), env = {}, ...options } = {}) {
  const nexus = testRuntime({ home, env });
  const warnings = [];
  const pages = tempDir({ "index.html": "The console", "assets/app.js": "// A script" });
  const bridge = await startBridge(nexus, { port: 0, pages, warn: (line) => warnings.push(line), ...options });
  onTestFinished(bridge.close);
  return { ...bridge, ...clientOf(bridge.origin, bridge.token), nexus, home, warnings };
}

/** `nexus serve`, as users run it. */
export async function serveCli({ args = [], ...options } = {}) {
  const { child, closed } = spawnCli(["serve", "--port", "0", ...args], options);
  let printed = "";
  for await (const line of createInterface({ input: child.stdout })) {
    printed += `${line}\n`;
    if (line.startsWith("Ctrl-C")) break;
  }
  const link = new URL(/http\S+/.exec(printed)[0]);
  const token = options.env?.NEXUS_BRIDGE_TOKEN ?? link.searchParams.get("token");
  return { child, closed, printed, link: link.href, origin: link.origin, ...clientOf(link.origin, token) };
}

/** Two seats say 4, and `c` holds out for 5 in every round. */
export const twoToOne = ({ model, schema, last }) => {
  const [answer, rationale] = model === "c" ? ["5", "I count five."] : ["4", "Two and two make four."];
  if (!schema?.properties.endorse) return { rationale, quotes: [], choice: answer };
  const [, letter] = new RegExp(`^\\W*([A-Z])\\W+${answer}\\b`, "m").exec(last);
  return { rationale, quotes: [], endorse: [letter], choice: letter };
};
