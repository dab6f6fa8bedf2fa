// The first frame, and a key's echo while five seats stream into 10,000 lines.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { bareNodeMs, report, tempDir } from "../measure.js";
import { openTui } from "../terminal.js";

const FRAME = { base: 16, of: "a frame", target: 1 };

const quantile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor(share * times.length)];

const starts = [];
for (const home = tempDir(); starts.length < 15; ) {
  const started = performance.now();
  const tui = openTui(home);
  await tui.until("", "3 seats");
  starts.push(performance.now() - started);
  await tui.close();
}
report("first frame", quantile(starts, 0.5), "ms", { base: await bareNodeMs(), of: "bare Node", target: 10 });

// Each of five seats says 1,000 lines in each of two rounds. In the third it streams 100 words a second, without end.
const event = (choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`;
const server = createServer(async (request, response) => {
  if (request.method === "GET") return response.end('{"data":[],"default_generation_settings":{"n_ctx":1000000}}');
  const { model, messages } = JSON.parse(await text(request));
  const round = messages.filter(({ role }) => role === "assistant").length;
  if (round < 2) {
    const content = Array.from({ length: 1000 }, (_, line) => `- ${model}.${round} **${line}**`).join("\n");
    return response.end(`${event({ delta: { content }, finish_reason: "stop" })}data: [DONE]\n\n`);
  }
  let word = 0;
  const timer = setInterval(() => {
    word += 1;
    response.write(
      event({ delta: { content: `streamed${word}${word % 7 ? " " : " 世界 "}${word % 60 ? "" : "\n\n"}` } }),
    );
  }, 10);
  response.on("close", () => clearInterval(timer));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const seats = [..."abcde"].map((name) => `-m openai_local:${name}@http://127.0.0.1:${server.address().port}`);
const tui = openTui(tempDir(), seats.join(" "));
await tui.until("", "5 seats");
await tui.until("/procedure hats\rWhy?\r", "streamed50 ");

async function echo(name) {
  const times = [];
  for (let typed = "~"; times.length < 200; typed = typed.length < 40 ? typed : "~") {
    const keys = typed === "~" ? "\u0015~k" : "k";
    typed += "k";
    times.push(await tui.until(keys, typed));
    await sleep(20);
  }
  report(`${name}, median`, quantile(times, 0.5), "ms", FRAME);
  report(`${name}, 95th percentile`, quantile(times, 0.95), "ms", FRAME);
}

await echo("key echo under five streams");
report("first search of 10,000 lines", await tui.until("\u0015/search a.0\r", "Ctrl-R"), "ms");
await echo("the same, scrolled far back");
// This would never end if the streams had stopped.
await tui.until("", "streamed");
await tui.close();
server.close();
