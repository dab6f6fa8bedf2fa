// The six interfaces, open on one home. Each takes a feature's steps for it, and fails if the work did.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { openNexus } from "../../dist/index.cjs";
import { cleanEnv, NEXUS, startRpc } from "../measure.js";
import { openTui } from "../terminal.js";

const TOKEN = "a-token-for-the-benchmark";
const INSTALLED = new URL("../../dist/nexus.cjs", import.meta.url).pathname;
/** A Council that abstains, or rejects a claim, has still done its work. */
const isDone = (command, code) => code === 0 || code === 3 || (code === 1 && command === "judge");

function whole(response) {
  if (response.status === "failed" || response.problems?.length > 0) throw new Error(JSON.stringify(response));
}

function library({ home, folder }) {
  const nexus = openNexus({ home, cwd: folder, env: cleanEnv(home) });
  return {
    stepsOf: ({ library, call }) => library ?? (call && (() => nexus.runtime.call(...call))),
    run: (steps) => steps(nexus).then(whole),
    close: nexus.close,
  };
}

function jsonl({ home }) {
  const rpc = startRpc(home);
  return { stepsOf: ({ call }) => call, run: (call) => rpc.call(...call).then(whole), close: rpc.stop };
}

async function mcp({ home, folder }) {
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: NEXUS, args: ["mcp", "--root", folder], env: cleanEnv(home) }),
  );
  async function run([name, input]) {
    const result = await client.callTool({ name, arguments: input });
    if (result.isError) throw new Error(result.content[0].text);
  }
  return { stepsOf: ({ mcp }) => mcp, run, close: () => client.close() };
}

async function bridge({ home, folder }) {
  const env = { ...cleanEnv(home), NEXUS_BRIDGE_TOKEN: TOKEN };
  const server = spawn(NEXUS, ["serve", "--port", "0"], { env, cwd: folder });
  process.on("exit", () => server.kill());
  const [origin] = /http:\/\/127\.0\.0\.1:\d+/.exec((await once(server.stdout, "data"))[0]);
  async function run([path, body]) {
    const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
    const response = await fetch(origin + path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(text);
  }
  return { stepsOf: ({ bridge }) => bridge, run, close: () => server.kill() && once(server, "close") };
}

async function tui({ home, folder }) {
  const terminal = openTui(home, "", folder);
  await terminal.until("", "3 seats");
  return {
    stepsOf: ({ tui }) => tui,
    /** The line is typed beforehand, on an empty screen, so that the time runs from Enter to the result. */
    async prepare([line, , ...before]) {
      for (const keys of ["/join #observatory\r/unref all\r", ...before.map((each) => `${each}\r`), "/clear\r", line]) {
        await terminal.until(keys, "");
        await sleep(before.length > 0 ? 150 : 20);
      }
    },
    run: ([, wanted]) => terminal.until("\r", wanted),
    close: terminal.close,
  };
}

function commandLine({ home, folder }) {
  async function run({ args, input }) {
    const child = spawn(process.execPath, [INSTALLED, ...args], { env: cleanEnv(home), cwd: folder });
    let errors = "";
    child.stdout.resume();
    child.stderr.on("data", (chunk) => {
      errors += chunk;
    });
    child.stdin.end(input);
    if (!isDone(args[0], (await once(child, "close"))[0])) throw new Error(errors);
  }
  return { stepsOf: ({ cli, input }) => cli && { args: cli, input }, run, close() {} };
}

export const FRONTS = { library, JSONL: jsonl, MCP: mcp, Bridge: bridge, TUI: tui, "command line": commandLine };
