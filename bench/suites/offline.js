// The offline engine: a whole process on a long document, and recall from a large memory.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { bareNodeMs, cleanEnv, medianMs, NEXUS, report, tempDir } from "../measure.js";

let seed = 1;
const random = () => {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
};

// Made-up words, of which a few are very common and most are rare, as in a real language.
const SYLLABLES = "ba de fi go ku la me ni po ru sa te vi wo zu ka".split(" ");
const wordAt = (rank) =>
  Array.from((rank + 256).toString(16), (digit) => SYLLABLES[Number.parseInt(digit, 16)]).join("");
const word = () => wordAt(Math.floor(30_000 ** random()));
const sentence = () => `The ${Array.from({ length: 12 }, word).join(" ")}.`;
const paragraph = (sentences) => Array.from({ length: sentences }, sentence).join(" ");
const FACT = "The harbour bridge was opened by Ingrid Solberg in 1932.";

function prose(bytes) {
  const paragraphs = Array.from({ length: bytes / 500 }, () => paragraph(5));
  return paragraphs.toSpliced(paragraphs.length >> 1, 0, FACT).join("\n\n");
}

async function wholeProcess() {
  const home = tempDir();
  const base = await bareNodeMs();
  const time = (count, args, expected) =>
    medianMs(count, () => {
      const { stdout } = spawnSync(NEXUS, ["ask", ...args], {
        env: cleanEnv(home),
        stdio: ["ignore", "pipe", "ignore"],
      });
      if (!String(stdout).startsWith(expected)) throw new Error(`Wrong answer: ${stdout}`);
    });
  for (const [name, bytes, count, target] of [
    ["100 KB", 1e5, 9, 10],
    ["5 MB", 5e6, 1],
  ]) {
    const file = join(tempDir(), "document.txt");
    writeFileSync(file, prose(bytes));
    report(
      `ask about ${name}, whole process`,
      await time(count, ["Who opened the harbour bridge?", "-f", file], FACT),
      "ms",
      { base, target },
    );
  }
  report("ask a sum, whole process", await time(7, ["What is (12 + 8) / 5 - 1?"], "3"), "ms", { base });
}

async function recall() {
  const { openRuntime } = createRequire(import.meta.url)("../../dist/index.cjs");
  const nexus = openRuntime({ home: tempDir(), env: {} });
  const facts = [];
  for (let batch = 0; batch < 50; batch += 1) {
    const documents = Array.from({ length: 2000 }, (_, at) => ({ name: `${batch}-${at}`, text: paragraph(4) }));
    facts.push(documents[0].text.split(". ")[1]);
    await nexus.call("memory.ingest", { documents });
  }
  const times = [];
  let found = 0;
  for (const fact of facts) {
    const started = process.cpuUsage();
    const { answer } = await nexus.call("memory.recall", {
      question: `What ${fact.split(" ").slice(1, 8).join(" ")}?`,
    });
    const { user, system } = process.cpuUsage(started);
    times.push((user + system) / 1000);
    found += Number(answer?.startsWith(fact) ?? false);
  }
  await nexus.close();
  times.sort((a, b) => a - b);
  const budget = { base: 50, of: "budget", target: 1 };
  report("recall over 100,000 passages, median CPU", times[times.length >> 1], "ms", budget);
  report("recall over 100,000 passages, 95th percentile", times[Math.floor(times.length * 0.95)], "ms", budget);
  report("recalled the right sentence", (100 * found) / facts.length, "%");
}

await wholeProcess();
await recall();
