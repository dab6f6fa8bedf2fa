// Runs in a project that has installed the package: the main job, the library, the terminal UI and the Bridge's pages.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { openNexus } from "nexus-council";

const BIN = "node_modules/.bin/nexus";
const REPORT = "node_modules/nexus-council/examples/incident-report.md";
const run = (program, ...args) =>
  execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

assert.match(run(BIN, "ask", "What caused the outage?", "-f", REPORT), /expired TLS certificate/);
assert.match(run(BIN, "verify", "last"), /Verified/);
// Each of these needs a library that the build bundles.
const EXAMPLES = "node_modules/nexus-council/examples";
assert.match(run(BIN, "ask", "Who was on call?", "-f", `${EXAMPLES}/*.md`), /Priya Nair/);
assert.match(run(BIN, "ask", "What is 6 * 7?"), /42/);
assert.match(run(BIN, "batch", `${EXAMPLES}/tickets.csv`, "--out", `${process.env.NEXUS_HOME}/out.csv`), /6 rows/);
const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "check", version: "1" } };
const mcp = spawn(BIN, ["mcp"], { stdio: ["pipe", "pipe", "inherit"] });
mcp.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: hello })}\n`);
assert.match(String(await once(mcp.stdout, "data")), /serverInfo/);
mcp.stdin.end();

const nexus = openNexus();
assert.match((await nexus.ask("Who was on call?", { files: [REPORT] })).result.answer, /Priya Nair/);
assert.ok((await nexus.runtime.operations()).length > 100);
await nexus.close();

const tmux = (...args) => run("tmux", "-S", `${process.env.NEXUS_HOME}/tmux`, ...args);
tmux("new-session", "-d", "-x", "100", "-y", "30", `${process.execPath} ${BIN}`);
try {
  const screen = () => tmux("capture-pane", "-p");
  for (let tries = 0; tries < 100 && !screen().includes("#observatory"); tries += 1) await sleep(100);
  assert.match(screen(), /#observatory/);
} finally {
  tmux("kill-server");
}

const server = spawn(BIN, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
try {
  let origin;
  for await (const line of createInterface({ input: server.stdout })) {
    origin = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
    if (origin) break;
  }
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(origin)).text());
  assert.equal((await fetch(new URL(script, origin))).status, 200);
} finally {
  server.kill();
  await once(server, "exit");
}
console.log(`installs: ${process.cwd().split("/").at(-1)} works on Node ${process.version}`);
