// Preparing large evidence for seats with an 8k window, and searching a long history.
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { openNexus } from "../../dist/index.cjs";
import { medianMs, report, tempDir } from "../measure.js";

const FACTS = ["The vault code is 4417.", "The lighthouse code is 9052.", "The customs code is 7781."];
const QUESTION = "What are the codes of the vault, the lighthouse and customs?";
const FILE_BYTES = 500_000;

/** Real prose and code: this project's own docs and source, repeated, with a fact at the start, middle and end. */
function corpus(megabytes) {
  const sources = ["docs", "src/council", "src/fronts/cli"].flatMap((folder) => {
    const path = join(import.meta.dirname, "../..", folder);
    return readdirSync(path).flatMap((name) =>
      /(?<!test)\.(md|ts)$/.test(name) ? readFileSync(join(path, name), "utf8") : [],
    );
  });
  const body = sources.join("\n").repeat(10).slice(0, FILE_BYTES);
  const folder = tempDir();
  const count = (megabytes * 1e6) / FILE_BYTES;
  for (let index = 0; index < count; index += 1) {
    const fact = (at, which) => (index === at ? `\n${FACTS[which]}\n` : "");
    const content = `${fact(0, 0)}File ${index}\n${body}${fact(count >> 1, 1)}${fact(count - 1, 2)}`;
    writeFileSync(join(folder, `${String(index).padStart(3, "0")}.md`), content);
  }
  return folder;
}

/** From the call until a seat has its prompt: reading, scrubbing, storing and choosing passages. Then the rest. */
async function timeOneCouncil(folder) {
  let prompted;
  const server = createServer(async (request, response) => {
    if (request.method === "GET") return response.end('{"data":[],"default_generation_settings":{"n_ctx":8192}}');
    prompted ??= performance.now();
    const prompt = await text(request);
    const quotes = FACTS.filter((fact) => prompt.includes(fact));
    const content = JSON.stringify({
      rationale: "",
      quotes: [...quotes, "not in the evidence"],
      choice: quotes.length,
    });
    response.end(
      `data: ${JSON.stringify({ choices: [{ delta: { content }, finish_reason: "stop" }] })}\n\ndata: [DONE]\n\n`,
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const seats = [`openai_local:m@http://127.0.0.1:${server.address().port}`];
  const nexus = openNexus({ home: tempDir(), env: {} });
  // Start-up is measured elsewhere.
  await nexus.ask(QUESTION, { seats, files: [join(import.meta.dirname, "../../docs")] });
  prompted = undefined;
  const started = performance.now();
  const { result } = await nexus.ask(QUESTION, { seats, files: [folder] });
  const times = { prepare: prompted - started, rest: performance.now() - prompted };
  if (result.answer !== "3") throw new Error(`The seats saw ${result.answer} of the 3 facts.`);
  await nexus.close();
  server.close().closeAllConnections();
  return { ...times, megabytes: process.resourceUsage().maxRSS / 1024 };
}

async function benchEvidence(megabytes, runs) {
  const folder = corpus(megabytes);
  const floorMs = (encoding) =>
    medianMs(9, () => readdirSync(folder).map((name) => hash("sha256", readFileSync(join(folder, name), encoding))));
  const [asText, asBytes] = [await floorMs("utf8"), await floorMs()];
  // A process for each run, so that its peak memory is its own.
  const samples = Array.from({ length: runs }, () =>
    JSON.parse(execFileSync(process.execPath, [import.meta.filename, folder])),
  );
  const median = (field) => samples.map((sample) => sample[field]).sort((a, b) => a - b)[runs >> 1];
  const base = { base: asText, of: "reading as text and hashing" };
  report(`prepare ${megabytes} MB for an 8k window`, median("prepare"), "ms", { ...base, target: 10 });
  report("  the same", median("prepare"), "ms", { base: asBytes, of: "hashing the raw bytes" });
  report("  then vote, check quotes and store", median("rest"), "ms", base);
  report("  peak memory", median("megabytes"), "MB", { base: 500, of: "the limit", target: 1 });
}

async function benchHistory() {
  const nexus = openNexus({ home: tempDir(), env: {} });
  const seats = ["mock:supportive", "mock:supportive", "mock:rejecting"];
  const searches = {
    "a rare word": () => nexus.history({ query: "topic7" }),
    "a common word, with dissent": () => nexus.history({ query: "migration", dissent: true }),
    "show and verify the last": () => nexus.verify({ ref: "last" }),
  };
  const at100 = {};
  for (let held = 1; held <= 10_000; held += 1) {
    await nexus.judge(`The migration of topic${held} is safe`, { seats, procedure: "vote" });
    if (held !== 100 && held !== 10_000) continue;
    for (const [name, search] of Object.entries(searches)) {
      const time = await medianMs(300, search);
      if (held === 100) at100[name] = time;
      else report(`10,000 Councils: ${name}`, time, "ms", { base: at100[name], of: "at 100", target: 1.5 });
    }
  }
  await nexus.close();
}

if (process.argv[2]) console.log(JSON.stringify(await timeOneCouncil(process.argv[2])));
else {
  await benchEvidence(5, 5);
  await benchEvidence(50, 3);
  await benchHistory();
}
