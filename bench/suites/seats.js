// What a seat adds to a bare HTTP call, on a short reply and on long streams.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { createRequire } from "node:module";
import { text } from "node:stream/consumers";
import { medianMs, report, tempDir } from "../measure.js";

const { openRuntime } = createRequire(import.meta.url)("../../dist/index.cjs");

const event = (choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`;
let stream = "";
const server = createServer(async (incoming, response) => response.end((await text(incoming)) ? stream : "{}"));
await once(server.listen(0, "127.0.0.1"), "listening");
const endpoint = `http://127.0.0.1:${server.address().port}`;

const nexus = openRuntime({ home: tempDir(), env: {}, inMemory: true });
const member = { member_id: "m", model_id: "m", adapter_id: "openai_local", endpoint };

/** The least that any client does: send, read, and parse each event. */
async function bare() {
  const [response] = await once(request(endpoint, { method: "POST" }).end("{}"), "response");
  return (await text(response)).split("\n\n").map((line) => line && JSON.parse(line.slice(6)));
}

for (const [events, runs] of [
  [20, 500],
  [2000, 50],
  [100_000, 5],
]) {
  const words = Array.from({ length: events }, (_, index) => event({ delta: { content: `word${index} ` } }));
  stream = words.join("") + event({ delta: {}, finish_reason: "stop" });
  const ours = await medianMs(runs, () => nexus.call("actor.chat", { member, message: "Go on." }));
  report(`actor.chat, a reply of ${events} events`, ours, "ms", { base: await medianMs(runs, bare) });
}

await nexus.close();
server.close().closeAllConnections();
