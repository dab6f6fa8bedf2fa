// NEXUS beside the best peers, all as libraries in this process. The peers have a package of their own.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { openRuntime } from "../../dist/index.cjs";
import { medianMs, report, tempDir } from "../measure.js";

const root = join(import.meta.dirname, "../..");
const peers = join(root, "bench/peers");
if (!existsSync(join(peers, "node_modules"))) execFileSync("npm", ["ci"], { cwd: peers, stdio: ["ignore", 2, 2] });
const { langGraphCouncil } = await import("../peers/langgraph.js");
const { secretlint } = await import("../peers/secretlint.js");

const nexus = openRuntime({ home: tempDir() });
const members = ["balanced", "skeptical", "rejecting"].map((id) => ({ member_id: id, model_id: id, profile: id }));
const theirs = langGraphCouncil(join(tempDir(), "checkpoints.sqlite"));
async function ours(question) {
  await nexus.call("council.run", { question, members });
  // The Stenographer writes on the next turn of the event loop, and its time counts.
  await new Promise(setImmediate);
}
const warmMs = async (council) => {
  await medianMs(200, (index) => council(`Warm up ${index}?`));
  return medianMs(300, (index) => council(`Ship release ${index}?`));
};
report("mock Council, 21 calls, durable", await warmMs(ours), "ms", {
  base: await warmMs(theirs),
  of: "LangGraph.js",
  target: 0.5,
});

const filesUnder = (folder, ending) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => readFileSync(join(root, folder, name), "utf8"))
    .join("\n");
const megabyte = (text) => text.repeat(Math.ceil(1e6 / text.length)).slice(0, 1e6);
const texts = {
  "libraries' READMEs": globSync("node_modules/*/README.md", { cwd: root, absolute: true })
    .sort()
    .map((path) => readFileSync(path, "utf8"))
    .join("\n"),
  prose: filesUnder("examples", ".md"),
  "TypeScript declarations": filesUnder("node_modules/@types/node", ".d.ts"),
  "a lock file": readFileSync(join(root, "package-lock.json"), "utf8"),
};
for (const [name, sample] of Object.entries(texts)) {
  const text = megabyte(sample);
  // By turns, so that a slow moment of the machine falls on both.
  const turns = [];
  for (let turn = 0; turn < 15; turn += 1) {
    const scrubMs = await medianMs(5, () => nexus.call("security.scrub_preview", { text }));
    turns.push({ scrubMs, base: await medianMs(5, () => secretlint(text)) });
  }
  const { scrubMs, base } = turns.sort((a, b) => a.scrubMs / a.base - b.scrubMs / b.base)[7];
  report(`scrub 1 MB of ${name}`, scrubMs, "ms", { base, of: "secretlint", target: 0.5 });
}
await nexus.close();
