import { spawn } from "node:child_process";
import { once } from "node:events";
import { harmless } from "../../core/text.ts";
import { redact } from "../../scrubber/scrub.ts";
import { denied, type ToolResult } from "../tool.ts";
import { bubblewrapCommand, type Job, type Setting } from "./bubblewrap.ts";

const OUTPUT_BYTES = 8192;
/** More is kept than is shown, so that a secret that crosses the cut is still recognised. */
const KEPT_BYTES = 8 * OUTPUT_BYTES;

function shown(chunks: Buffer[]): string {
  const bytes = Buffer.from(redact(harmless(Buffer.concat(chunks).toString())).trimEnd());
  if (bytes.length <= OUTPUT_BYTES) return bytes.toString();
  const whole = new TextDecoder().decode(bytes.subarray(0, OUTPUT_BYTES), { stream: true });
  return `${whole}\n[cut at ${OUTPUT_BYTES} bytes]`;
}

async function run(
  [program, ...args]: [string, ...string[]],
  seconds: number,
  signal: AbortSignal,
): Promise<ToolResult> {
  signal.throwIfAborted();
  const child = spawn(program, args, { env: {}, stdio: ["ignore", "pipe", "pipe"] });
  const chunks: Buffer[] = [];
  let size = 0;
  const keep = (chunk: Buffer): void => {
    if (size < KEPT_BYTES) chunks.push(chunk);
    size += chunk.length;
  };
  child.stdout.on("data", keep);
  child.stderr.on("data", keep);
  // The sandbox has a process namespace of its own, and everything in it dies with bubblewrap.
  const kill = (): boolean => child.kill("SIGKILL");
  const timer = setTimeout(kill, seconds * 1000);
  signal.addEventListener("abort", kill);
  const [exit_code] = (await once(child, "close").finally(() => {
    clearTimeout(timer);
    signal.removeEventListener("abort", kill);
  })) as [number | null];

  const text = shown(chunks);
  const noting = (note: string): string => `${text}\n[${note}]`.trimStart();
  if (signal.aborted) return { status: "error", text: noting("cancelled"), exit_code };
  if (child.killed) return { status: "timeout", text: noting(`stopped after ${seconds} s`), exit_code };
  if (exit_code === 0) return { status: "ok", text, exit_code };
  if (/^bwrap: (?!Can't chdir)/.test(text)) {
    throw denied(`The sandbox could not start (${text}). Allow user namespaces for bubblewrap; see docs/tools.md.`);
  }
  return { status: "error", text: noting(`exit ${exit_code ?? "by signal"}`), exit_code };
}

/** Refuses at once where nothing can confine the job. Otherwise gives the function that runs it. */
export function confine(setting: Setting, job: Job): () => Promise<ToolResult> {
  const command = bubblewrapCommand(setting, job);
  return () => run(command, setting.config.sandbox.seconds, setting.signal);
}
