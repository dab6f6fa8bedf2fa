import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { openRuntime } from "../index.ts";

export const BINARY = resolve("dist/nexus.cjs");

/** A folder that is removed after the test, holding `files` by relative path. */
export function tempDir(files = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "nexus-test-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
  return dir;
}

/** An in-process runtime on a new home and an empty environment. */
export function testRuntime(options = {}) {
  const nexus = openRuntime({ home: options.home ?? tempDir(), env: {}, ...options });
  onTestFinished(() => nexus.close());
  return nexus;
}

/** Starts the binary with a clean environment. It is killed after the test. */
export function spawnCli(args, { home = tempDir(), env = {}, cwd = undefined } = {}) {
  const child = spawn(process.execPath, [BINARY, ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: home, NEXUS_HOME: home, ...env },
  });
  const closed = once(child, "close");
  child.stdin.on("error", () => {});
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await closed;
  });
  return { child, closed };
}

/** Runs a command to its end. */
export async function runCli(args, { input = "", ...options } = {}) {
  const { child, closed } = spawnCli(args, options);
  child.stdin.end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), closed]);
  return { stdout, stderr, code };
}

/** A JSONL client of a new process. `send` takes a request or a raw line, and gives nothing once the process is gone. */
export function startRpc(options = {}) {
  const { child, closed } = spawnCli(["rpc"], options);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const sendRaw = async (line) => {
    child.stdin.write(line);
    child.stdin.write("\n");
    return (await lines.next()).value;
  };
  const send = async (request) => {
    const line = await sendRaw(JSON.stringify(request));
    return line && JSON.parse(line);
  };
  return { child, closed, send, sendRaw };
}

/** The files under a folder that hold this text. */
export const filesHolding = (dir, secret) =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(secret))
    .map((entry) => entry.name);

/** Members A, B, C… with these mock profiles. */
export const mocks = (...profiles) =>
  profiles.map((profile, index) => ({
    member_id: String.fromCharCode(65 + index),
    model_id: `mock-${index}`,
    profile,
  }));

/** A made-up key, joined here so that no scanner finds one in the source. */
export const fakeKey = (prefix = "sk-") => `${prefix}${"Fake0Key1".repeat(4)}`;
