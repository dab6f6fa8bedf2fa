import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, startRpc, tempDir, testRuntime } from "../../testing/nexus.ts";
import { damage, note, read, scrub, status, tamper } from "../testing/worlds.ts";

const FOLDERS = { primary: "world", "replica-1": "one", "replica-2": "two" };
const config = (more = "") => ({ "config.toml": `[world]\nreplicas = ["one", "two"]\n${more}` });
const code = (kind) => ({ code: `world_continuity_${kind}` });

/** Written by another process, so that no file is still open here. */
async function replicated() {
  const home = tempDir(config());
  const rpc = startRpc({ home });
  const refs = [];
  for (let count = 0; count < 70; count += 1)
    refs.push((await rpc.send({ operation: "wall.post", author_id: "ann", text: `post ${count}` })).post.object_id);
  rpc.child.stdin.end();
  await rpc.closed;
  return { home, refs, at: (folder) => join(home, folder) };
}

let template = null;
/** The files of a world of three copies and 70 posts, made once. */
async function threeCopies() {
  if (!template) {
    const { refs, at } = await replicated();
    const files = Object.values(FOLDERS).map((folder) => [
      `${folder}/world.sqlite`,
      readFileSync(at(`${folder}/world.sqlite`)),
    ]);
    template = { refs, files: Object.fromEntries(files) };
  }
  const home = tempDir({ ...template.files, ...config() });
  return { home, refs: template.refs, at: (folder) => join(home, folder) };
}

const FAULTS = {
  deleted: (root) => rmSync(root, { recursive: true }),
  overwritten: (root) => writeFileSync(join(root, "world.sqlite"), "x".repeat(9000)),
  "with zeroed pages": (root) => {
    const bytes = readFileSync(join(root, "world.sqlite"));
    const page = bytes.indexOf("post 30") & ~4095;
    writeFileSync(join(root, "world.sqlite"), bytes.fill(0, page, page + 4096));
  },
  "with a changed row": (root) =>
    tamper(root, "UPDATE entries SET body = replace(body, 'post', 'past') WHERE seq = 31"),
  "with a lost row": (root) => tamper(root, "DELETE FROM entries WHERE seq = 31"),
  "rolled back": (root) => tamper(root, "DELETE FROM entries WHERE seq > 66"),
};

const CASES = Object.keys(FAULTS).flatMap((fault) => [
  ["primary", fault],
  ["replica-2", fault],
]);

test.each(CASES)("%s %s: reads go on, and a repair makes three whole copies", async (id, fault) => {
  const { home, refs, at } = await threeCopies();
  FAULTS[fault](at(FOLDERS[id]));
  const nexus = testRuntime({ home });
  expect((await read(nexus, refs[30])).payload.text).toBe("post 30");
  expect((await scrub(nexus, { repair: true })).status).toMatch(/repaired|healthy/);
  await nexus.call("wall.post", { author_id: "ann", text: "after" });
  expect(await scrub(nexus)).toMatchObject({ status: "healthy" });
  const { recognized_head_ref } = await status(nexus);
  for (const folder of Object.values(FOLDERS)) {
    const alone = testRuntime({ world: at(folder) });
    expect(await scrub(alone)).toMatchObject({ status: "healthy", head_ref: recognized_head_ref });
    expect((await alone.call("wall.list", {})).total_events).toBe(71);
  }
});

test("a replica that vanishes under a running process no longer counts, and catches up when it is back", async () => {
  const { home, at } = await threeCopies();
  const nexus = testRuntime({ home });
  await note(nexus, "all three");
  renameSync(at("one"), at("unmounted"));
  const kept = await note(nexus, "two of three");
  expect(await status(nexus)).toMatchObject({ status: "degraded", read_only: false });
  expect(existsSync(at("one"))).toBe(false);
  rmSync(at("two"), { recursive: true });
  await expect(note(nexus, "refused")).rejects.toMatchObject(code("write_quorum_unavailable"));
  await expect(read(nexus, kept)).rejects.toMatchObject(code("no_quorum"));
  renameSync(at("unmounted"), at("one"));
  expect((await read(nexus, kept)).payload.text).toBe("two of three");
  expect((await status(nexus)).recognized_object_count).toBe(72);
});

test("an object with one whole copy is unreadable and stops writes, until it is repaired", async () => {
  const { home, refs, at } = await threeCopies();
  for (const folder of ["world", "one"]) damage(at(folder), refs[5]);
  const nexus = testRuntime({ home });
  await expect(read(nexus, refs[5])).rejects.toMatchObject(code("read_quorum_unavailable"));
  expect(await scrub(nexus)).toMatchObject({ status: "degraded", defect_count: 2, repair_count: 0 });
  await expect(note(nexus, "refused")).rejects.toMatchObject(code("degraded_read_only"));
  const { repair_receipt_ref } = await scrub(nexus, { repair: true });
  expect((await read(nexus, repair_receipt_ref)).payload.repairs).toMatchObject([
    { ref: refs[5] },
    { replica_id: "replica-1" },
  ]);
  expect(await status(nexus)).toMatchObject({ status: "healthy", read_only: false });
});

test("the head is the one that a quorum holds, and a copy of another history is set aside", async () => {
  const { home, at } = await threeCopies();
  const stray = testRuntime({ world: at("two") });
  const nexus = testRuntime({ home });
  await note(stray, "stray");
  await note(stray, "newest");
  expect(await status(nexus)).toMatchObject({ status: "degraded", recognized_object_count: 70 });
  for (const folder of ["world", "one"]) await note(testRuntime({ world: at(folder) }), "agreed");
  expect(await scrub(nexus, { repair: true })).toMatchObject({ status: "repaired", object_count: 71 });
  expect(readdirSync(at("two")).join()).toContain("set-aside");
});

test("the last copy brings the world back, and until then it does not pass for empty", async () => {
  const { home, at } = await threeCopies();
  for (const folder of ["world", "one"]) rmSync(at(folder), { recursive: true });
  expect(await runCli(["wall"], { home })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("scrub --repair"),
  });
  const nexus = testRuntime({ home });
  await expect(note(nexus, "refused")).rejects.toMatchObject(code("degraded_read_only"));
  expect((await scrub(nexus, { repair: true })).status).toBe("repaired");
  expect((await nexus.call("wall.list", {})).total_events).toBe(70);
});

test("replicas added to a world are filled, and another --world never touches them", async () => {
  const home = tempDir();
  await note(testRuntime({ home }), "older than its replicas");
  cpSync(join(tempDir(config("quorum = 3")), "config.toml"), join(home, "config.toml"));
  const other = testRuntime({ home, world: tempDir() });
  await note(other, "elsewhere");
  expect((await status(other)).replica_count).toBe(1);
  expect(await status(testRuntime({ home }))).toMatchObject({
    status: "healthy",
    write_quorum: 3,
    recognized_object_count: 1,
  });
});

test("processes that write at once keep the copies alike", async () => {
  const home = tempDir(config());
  const writer = async (id) => {
    const rpc = startRpc({ home });
    for (let count = 0; count < 20; count += 1)
      expect(await rpc.send({ operation: "wall.post", author_id: id, text: "hi" })).toMatchObject({ status: "ok" });
  };
  await Promise.all(["a", "b", "c"].map(writer));
  expect(await scrub(testRuntime({ home }))).toMatchObject({ status: "healthy", object_count: 60 });
});

test.each([
  ['replicas = ["one", "two"]\nquorum = 1', /from 2 to 3/],
  ['replicas = ["world/inner"]', /in or around/],
  ['replicas = ["one", "one"]', /replica 2/],
])("%j is refused", async (lines, message) => {
  await expect(status(testRuntime({ home: tempDir({ "config.toml": `[world]\n${lines}` }) }))).rejects.toThrow(message);
});
