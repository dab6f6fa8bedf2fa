import { fstatSync } from "node:fs";
import type { Upload } from "../../evidence/document.ts";
import { readUpload } from "../../evidence/read-document.ts";

const PATIENCE_MS = 2000;
const SOCKET_WAIT_MS = 200;

/** What was piped in, if anything. */
export async function readPipedInput(): Promise<Upload[]> {
  const stats = fstatSync(0);
  if (stats.isCharacterDevice()) return [];
  const { stdin } = process;
  // A program that spawns us often leaves a socket open on stdin and never writes to it. A shell's pipe is meant.
  const timer = stats.isSocket()
    ? setTimeout(() => stdin.push(null), SOCKET_WAIT_MS)
    : setTimeout(
        () => process.stderr.write("nexus: waiting for piped input (add </dev/null if there is none)\n"),
        PATIENCE_MS,
      );
  stdin.once("readable", () => clearTimeout(timer));
  try {
    const { name, text, warnings } = await readUpload("stdin", stdin);
    for (const warning of warnings) process.stderr.write(`nexus: ${warning}\n`);
    return text.trim() ? [{ name, text }] : [];
  } finally {
    clearTimeout(timer);
    stdin.destroy();
  }
}
