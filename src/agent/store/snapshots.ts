import { copyFileSync, createReadStream, existsSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toNexusError } from "../../core/errors.ts";
import { MIB } from "../../core/limits.ts";
import { splitLines } from "../../core/lines.ts";
import { Database, privateFolder } from "../../store/database.ts";
import { Agent, filesOf } from "./agent.ts";
import { SCHEMA, STATE_TABLES } from "./schema.ts";

const KEPT = 3;

const newestFirst = (folder: string): string[] =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((file) => /^entity-cycle-\d+\.sqlite$/.test(file))
    .sort((a, b) => b.length - a.length || b.localeCompare(a))
    .map((file) => join(folder, file));

export const newestSnapshot = (folder: string): string | undefined => newestFirst(folder)[0];

function removeDatabase(path: string): void {
  for (const suffix of ["", "-journal", "-wal", "-shm"]) rmSync(path + suffix, { force: true });
}

/** The copy is made in memory and written out whole, so that it is one file with no log beside it. */
function copyState({ files }: Agent, path: string): void {
  const copy = new Database(undefined, { schema: SCHEMA });
  try {
    copy.run("ATTACH ? AS live", files.sqlite);
    // A plain BEGIN, so that the live file is only read, and at one moment.
    const copies = STATE_TABLES.map((table) => `INSERT INTO main.${table} SELECT * FROM live.${table}`);
    copy.exec(["BEGIN", ...copies, "COMMIT", "DETACH live"].join(";"));
    privateFolder(files.snapshots);
    writeFileSync(path, "", { mode: 0o600 });
    copy.run("VACUUM INTO ?", path);
  } finally {
    copy.close();
  }
}

/** Copies all but the trace, which has its JSONL copy. A failure is logged, and never ends a run. */
export function snapshot(agent: Agent): void {
  const folder = agent.files.snapshots;
  try {
    copyState(agent, join(folder, "partial"));
    renameSync(join(folder, "partial"), join(folder, `entity-cycle-${agent.get("cycle")}.sqlite`));
    for (const old of newestFirst(folder).slice(KEPT)) rmSync(old);
  } catch (error) {
    agent.write(() => agent.log({ kind: "operator", action: "snapshot_failed", detail: toNexusError(error).message }));
  }
}

async function replayTrace(agent: Agent): Promise<number> {
  let cycle = agent.get("cycle");
  if (!existsSync(agent.files.trace)) return cycle;
  for await (const line of splitLines(createReadStream(agent.files.trace), MIB)) {
    try {
      const entry = JSON.parse(String(line));
      agent.trace.insert(entry);
      cycle = Math.max(cycle, entry.cycle);
    } catch {
      // A torn line costs only itself.
    }
  }
  return cycle;
}

/** Rebuilds a lost file from the newest snapshot and the JSONL trace. It is paused: it has forgotten its last steps. */
export async function restore(root: string, name: string): Promise<void> {
  const files = filesOf(root, name);
  const draft = join(files.snapshots, "restoring");
  removeDatabase(draft);
  copyFileSync(newestSnapshot(files.snapshots) as string, draft);
  const agent = new Agent(root, name, draft);
  try {
    agent.db.exec("BEGIN");
    const detail = `The file was missing, and was restored from the snapshot of cycle ${agent.get("cycle")}.`;
    agent.set("cycle", await replayTrace(agent));
    agent.set("paused", true);
    agent.set("activity", null);
    agent.log({ kind: "operator", action: "restart_marker", detail });
    for (const system of ["episodic", "semantic"]) {
      agent.db.run(`INSERT INTO ${system}_index (rowid, body) SELECT id, body FROM memory WHERE system = ?`, system);
    }
    agent.db.exec("COMMIT");
  } finally {
    agent.db.close();
  }
  removeDatabase(files.sqlite);
  renameSync(draft, files.sqlite);
}
