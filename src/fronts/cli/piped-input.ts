import { once } from "node:events";
import { fstatSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Upload } from "../../evidence/document.ts";
import { readUpload } from "../../evidence/read-document.ts";

const PATIENCE_MS = 2000;
const SOCKET_WAIT_MS = 200;

/**
 * A program that spawns us often leaves a socket open on stdin and never writes to it, so a silent one is not waited for.
 * If it speaks after all, the run stops: an answer without that evidence would be the wrong one.
 */
async function isSilent(stdin: NodeJS.ReadStream): Promise<boolean> {
  const spoke = once(stdin, "readable").then(() => false);
  if (!(await Promise.race([spoke, sleep(SOCKET_WAIT_MS, true, { ref: false })]))) return false;
  stdin.unref().on("readable", () => {
    if (stdin.read() === null) return;
    process.stderr.write("nexus: Input came after the run had begun. Write it at once, or name a file with -f.\n");
    process.exit(2);
  });
  return true;
}

/** What was piped in, if anything. */
export async function readPipedInput(): Promise<Upload[]> {
  const stats = fstatSync(0);
  if (stats.isCharacterDevice() || (stats.isSocket() && (await isSilent(process.stdin)))) return [];
  const { stdin } = process;
  const notice = "nexus: waiting for piped input (add </dev/null if there is none)\n";
  const timer = setTimeout(() => stdin.bytesRead || process.stderr.write(notice), PATIENCE_MS);
  try {
    const { name, text, warnings } = await readUpload("stdin", stdin);
    for (const warning of warnings) process.stderr.write(`nexus: ${warning}\n`);
    return text.trim() ? [{ name, text }] : [];
  } finally {
    clearTimeout(timer);
    stdin.destroy();
  }
}
