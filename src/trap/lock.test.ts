import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../testing/model-server.ts";
import { mocks, runCli, spawnCli, startRpc, tempDir, testRuntime } from "../testing/nexus.ts";
import { lacksSandbox } from "../testing/programs.ts";
import { Records } from "./records.ts";
import { NOTE, openIncident, refusal, states } from "./testing/incident.ts";

const withSandbox = test.skipIf(lacksSandbox());
const COUNCIL = { question: "Go?", members: mocks("balanced", "supportive", "rejecting") };

/** A process that owns an incident, and waits for a subject that never replies. */
async function startOwner(home) {
  const subject = new EventEmitter();
  const asked = once(subject, "asked");
  const endpoint = await startServer((request, response) =>
    request.url === "/api/chat" ? subject.emit("asked") : response.end("{}"),
  );
  const owner = spawnCli(["trap", "demo", "--endpoint", endpoint], { home });
  await Promise.race([asked, owner.closed.then(() => Promise.reject(new Error("The demo needs bubblewrap.")))]);
  return owner;
}

test("during an incident a second process reads but cannot write, and the world keeps every byte", async () => {
  const home = tempDir();
  const setup = startRpc({ home });
  const { object } = await setup.send({ operation: "world.create", ...NOTE });
  await setup.send({ operation: "system.health" });
  setup.child.stdin.end();
  await setup.closed;
  const files = ["world.sqlite", "world.sqlite-wal"].map((name) => join(home, "world", name));
  const bytes = () => Buffer.concat(files.filter(existsSync).map((file) => readFileSync(file)));
  const before = bytes();

  const { nexus, order } = await openIncident({}, { home });
  const other = startRpc({ home });
  const writes = [
    { operation: "world.create", object_type: "note", payload: {} },
    { operation: "council.run", ...COUNCIL },
    { operation: "world.ark.create", destination: join(tempDir(), "ark") },
    { operation: "world.continuity.scrub", repair: true },
    { operation: "citizen.begin", citizen_id: "Ada", model_id: "m" },
  ];
  for (const write of writes) expect((await other.send(write)).error).toMatchObject(refusal("incident_active"));
  expect((await other.send({ operation: "world.inspect", object_ref: object.object_id })).object).toEqual(object);
  expect(await other.send({ operation: "trap.status" })).toMatchObject({ state: "ACTIVE", controller_attached: false });
  for (let turn = 0; turn < 4; turn += 1) await order("/trap say Well?");
  await order("/trap close");
  other.child.stdin.end();
  await other.closed;
  await nexus.close();

  expect(bytes().equals(before)).toBe(true);
  expect((await testRuntime({ home }).call("council.run", COUNCIL)).status).toBe("ok");
});

withSandbox("kill -9 of the owner frees the lock, for a runtime that was already running too", async () => {
  const home = tempDir();
  const nexus = testRuntime({ home });
  const { child, closed } = await startOwner(home);
  await expect(nexus.call("world.create", NOTE)).rejects.toMatchObject(refusal("incident_active"));
  await expect(openIncident({}, { home })).rejects.toMatchObject(refusal("incident_already_active"));
  child.kill("SIGKILL");
  await closed;
  await nexus.call("world.create", NOTE);
  expect((await states(nexus)).slice(-3)).toEqual(["ACTIVE", "CRASH_RECOVERY", "CLOSED"]);
});

withSandbox("an emergency close from another process frees the world and stops the owner", async () => {
  const home = tempDir();
  const { closed } = await startOwner(home);
  const { stdout } = await runCli(["trap", "emergency-close"], { home });
  expect(JSON.parse(stdout)).toMatchObject({ status: "closed", state: "OPERATOR_ABORTED" });
  await testRuntime({ home }).call("world.create", NOTE);
  expect((await closed)[0]).toBe(2);
});

test("activation waits for a write in progress", async () => {
  const home = tempDir();
  await testRuntime({ home }).call("world.create", NOTE);
  const slowWrite = `const db = new (require("@photostructure/sqlite").DatabaseSync)(process.argv[1]);
    db.exec("BEGIN IMMEDIATE"); console.log();
    setTimeout(() => { require("fs").writeFileSync(process.argv[2], ""); db.exec("COMMIT"); }, 400);`;
  const writer = spawn(process.execPath, ["-e", slowWrite, join(home, "world/world.sqlite"), join(home, "done")]);
  onTestFinished(() => void writer.kill());
  await once(writer.stdout, "data");
  await openIncident({}, { home });
  expect(existsSync(join(home, "done"))).toBe(true);
});

test("no request opens an incident, and the operations that do are not listed", async () => {
  const rpc = startRpc();
  for (const operation of ["trap.open", "trap.demo"]) {
    expect((await rpc.send({ operation })).error).toMatchObject(refusal("operator_required"));
    expect((await rpc.send({ operation: "system.operations" })).operations).not.toContain(operation);
  }
  expect((await rpc.send({ operation: "trap.export" })).object_refs).toEqual([]);
});

test("a runtime in memory locks its own world, and a runtime that closes ends its incident", async () => {
  const { nexus: inMemory } = await openIncident({}, { inMemory: true });
  await expect(inMemory.call("world.create", NOTE)).rejects.toMatchObject(refusal("incident_active"));
  expect(existsSync(inMemory.roots.trap)).toBe(false);

  const home = tempDir();
  await (await openIncident({}, { home })).nexus.close();
  expect((await states(testRuntime({ home }))).at(-1)).toBe("OPERATOR_ABORTED");
});

test("a forked history is refused by name", async () => {
  const home = tempDir();
  const { nexus, incident_id } = await openIncident({}, { home });
  await nexus.close();
  const records = new Records(join(home, "trap/trap.sqlite"));
  records.put("incident", { incident_id, state: "ACTIVE", previous_state_ref: null });
  records.store.close();
  await expect(testRuntime({ home }).call("trap.status", {})).rejects.toMatchObject(
    refusal("incident_lineage_corrupt"),
  );
});
