import { lstatSync, mkdirSync, readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import type * as z from "zod/mini";
import { NexusError } from "../core/errors.ts";

/** Whether it exists. What others could have read or swapped is refused, not repaired: its owner should know. */
export function checkPrivate(path: string, mode: "600" | "700"): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return false;
  const name = mode === "600" ? `The credential file ${basename(path)}` : `The credential folder ${basename(path)}`;
  if (stats.isSymbolicLink()) throw new NexusError("auth_invalid", `${name} is a link. Put the thing itself there.`);
  if (process.platform !== "win32" && stats.mode & 0o077) {
    throw new NexusError("auth_invalid", `${name} is open to other users. Run chmod ${mode} on it.`);
  }
  return true;
}

export function readPrivate<Schema extends z.ZodMiniType>(path: string, schema: Schema): z.output<Schema> | undefined {
  if (!checkPrivate(path, "600")) return undefined;
  checkPrivate(dirname(path), "700");
  const text = readFileSync(path, "utf8");
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    // The parser's own message would quote the file.
    const cause = `The credential file ${basename(path)} is damaged, or from a later NEXUS.`;
    throw new NexusError("auth_invalid", `${cause} Upgrade, or move it aside and run nexus auth add again.`);
  }
}

export async function writePrivate(path: string, value: object): Promise<void> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  checkPrivate(dirname(path), "700");
  checkPrivate(path, "600");
  const { default: writeAtomically } = await import("write-file-atomic");
  await writeAtomically(path, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600 });
}
