// What every suite shares. A figure is a ratio to a floor or a peer, timed in the same run.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, fsyncSync, mkdtempSync, openSync, realpathSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const NEXUS = fileURLToPath(new URL("../nexus", import.meta.url));

/** Extra certificates would nearly triple a bare Node start, so the environment is bare too. */
export const cleanEnv = (home) => ({ PATH: process.env.PATH, HOME: home, NEXUS_HOME: home });

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "nexus-bench-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const tempDir = () => mkdtempSync(join(scratch, "x"));

export async function medianMs(count, action) {
  const times = [];
  for (let index = 0; index < count; index += 1) {
    const started = performance.now();
    await action(index);
    times.push(performance.now() - started);
  }
  return times.sort((a, b) => a - b)[count >> 1];
}

export const bareNodeMs = () =>
  medianMs(15, () => spawnSync(process.execPath, ["-e", "0"], { env: cleanEnv(tmpdir()) }));

export async function fsyncMs() {
  const file = openSync(join(tempDir(), "floor"), "a");
  const time = await medianMs(300, () => {
    writeSync(file, Buffer.alloc(4096, 1));
    fsyncSync(file);
  });
  closeSync(file);
  return time;
}

/** A JSONL client of `./nexus rpc`. */
export function startRpc(home) {
  const child = spawn(NEXUS, ["rpc"], { env: cleanEnv(home), stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    pid: child.pid,
    async call(operation, fields) {
      child.stdin.write(`${JSON.stringify({ operation, ...fields })}\n`);
      const response = JSON.parse((await lines.next()).value);
      if (response.error) throw new Error(response.error.message);
      return response;
    },
    async stop() {
      child.stdin.end();
      await once(child, "close");
    },
  };
}

/** Prints one figure. Lower is better; `target` is the highest ratio to `base` that meets the goal. */
export function report(name, value, unit, { base, of = "floor", target } = {}) {
  const ratio = base && value / base;
  const verdict = target && `target ${target}x: ${ratio <= target ? "met" : "MISSED"}`;
  const beside = base && `${ratio.toFixed(2)}x ${of} (${base.toFixed(2)} ${unit})`;
  console.log(
    [name.padEnd(46), `${value.toFixed(2).padStart(10)} ${unit}`, beside, verdict].filter(Boolean).join("  "),
  );
}
