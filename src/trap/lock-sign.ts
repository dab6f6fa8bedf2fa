import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Host, service } from "../core/host.ts";

/** Where the mutation lock shows: a file for every process on the trap root, or a flag for a runtime in memory. */
const lockSign = service(({ inMemory, roots }) => ({
  path: inMemory ? undefined : join(roots.trap, "incident.lock"),
  raisedInMemory: false,
}));

export function isLocked(host: Host): boolean {
  const { path, raisedInMemory } = host.use(lockSign);
  return path ? existsSync(path) : raisedInMemory;
}

export function showLock(host: Host, locked: boolean): void {
  const sign = host.use(lockSign);
  if (!sign.path) sign.raisedInMemory = locked;
  else if (locked) writeFileSync(sign.path, "", { mode: 0o600 });
  else rmSync(sign.path, { force: true });
}
