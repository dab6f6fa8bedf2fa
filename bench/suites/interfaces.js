// The daily work through each interface, with the offline seats, beside the library in this process.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { openNexus } from "../../dist/index.cjs";
import { bareNodeMs, cleanEnv, medianMs, NEXUS, report, startRpc, tempDir } from "../measure.js";

const TOKEN = "a-token-for-the-benchmark";
const folder = tempDir();
const docs = join(import.meta.dirname, "../../docs");
const manual = readdirSync(docs).flatMap((name) =>
  name.endsWith(".md") ? readFileSync(join(docs, name), "utf8") : [],
);
const documentOf = (bytes) => {
  const document = { name: join(folder, `${bytes}.md`), text: manual.join("\n").repeat(20).slice(0, bytes) };
  writeFileSync(document.name, document.text);
  return document;
};

const library = openNexus({ home: tempDir(), env: {} });
const rpc = startRpc(tempDir());
const cliEnv = cleanEnv(tempDir());
const mcp = new Client({ name: "bench", version: "1" });
await mcp.connect(
  new StdioClientTransport({ command: NEXUS, args: ["mcp", "--root", folder], env: cleanEnv(tempDir()) }),
);
const bridge = spawn(NEXUS, ["serve", "--port", "0"], { env: { ...cleanEnv(tempDir()), NEXUS_BRIDGE_TOKEN: TOKEN } });
const [origin] = /http:\/\/127\.0\.0\.1:\d+/.exec((await once(bridge.stdout, "data"))[0]);

const cli = (...args) => execFileSync(NEXUS, args, { env: cliEnv, stdio: "ignore" });
async function tool(name, input) {
  const result = await mcp.callTool({ name, arguments: input });
  if (result.isError) throw new Error(result.content[0].text);
}
async function http(path, body) {
  const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
  const response = await fetch(origin + path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
}

let asked = 0;
const question = () => `How many cycles does an agent run${"?".repeat(++asked)}`;
const asking = (bytes) => {
  const document = documentOf(bytes);
  return {
    library: () => library.ask(question(), { files: [document.name] }),
    JSONL: () => rpc.call("council.ask", { question: question(), documents: [document] }),
    MCP: () => tool("ask", { question: question(), files: [document.name] }),
    Bridge: () => http("/api/councils", { question: question(), documents: [document] }),
    "command line": () => cli("ask", question(), "-f", document.name),
  };
};
const WORK = {
  "ask, 10 KB": asking(1e4),
  "ask, 1 MB": asking(1e6),
  history: {
    library: () => library.history({ query: "cycles" }),
    JSONL: () => rpc.call("history.search", { query: "cycles" }),
    MCP: () => tool("history", { query: "cycles" }),
    Bridge: () => http("/api/councils?query=cycles"),
    "command line": () => cli("history", "cycles"),
  },
  "verify, 1 MB": {
    library: () => library.verify({ ref: "last" }),
    JSONL: () => rpc.call("history.verify", {}),
    MCP: () => tool("verify", { receipt: "last" }),
    Bridge: () => http("/api/councils/last/verify"),
    "command line": () => cli("verify", "last"),
  },
};

const bare = await bareNodeMs();
for (const [work, { library: inProcess, ...others }] of Object.entries(WORK)) {
  const base = await medianMs(15, inProcess);
  report(`${work}: library`, base, "ms");
  for (const [name, run] of Object.entries(others)) {
    const beside = name === "command line" ? { base: bare, of: "bare Node" } : { base, of: "library" };
    report(`${work}: ${name}`, await medianMs(15, run), "ms", beside);
  }
}
bridge.kill();
await Promise.all([library.close(), rpc.stop(), mcp.close()]);
