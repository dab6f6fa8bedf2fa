import { readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { canonical } from "../../core/canonical.ts";
import { ref } from "../../core/ref.ts";
import { tempDir, testRuntime } from "../../testing/nexus.ts";
import { note, read, scrub, status } from "../testing/worlds.ts";
import { objectRef } from "../world.ts";
import { bodyOf } from "./manifests.ts";

const fileOf = ({ object_id }) => `objects/${object_id.slice(-64)}.json`;
const objectFiles = (objects) =>
  Object.fromEntries(objects.map((object) => [fileOf(object), `${canonical(object)}\n`]));

const NOTES = ["a", "b", "c", "d"].map((text) => {
  const draft = { object_type: "note", payload: { text }, provenance: {} };
  return { object_id: objectRef(draft), ...draft };
});

/** A folder as the Python runtime leaves it, in which the first note is committed twice. */
function pythonWorld() {
  const files = objectFiles(NOTES);
  let head = null;
  for (const [generation, object] of [null, NOTES[0], NOTES[1], NOTES[0], NOTES[2]].entries()) {
    const body = JSON.parse(bodyOf({ generation, previous_manifest_ref: head, object_ref: object?.object_id ?? null }));
    head = ref("world-manifest", body);
    files[`continuity/manifests/${head.slice(-64)}.json`] = `${canonical({ ...body, manifest_ref: head })}\n`;
  }
  files["continuity/HEAD.json"] =
    `${canonical({ schema_version: "nexus-world-continuity-head/1", manifest_ref: head })}\n`;
  return { world: tempDir({ ...files, "objects/.DS_Store": "" }), head };
}

test("a Python world keeps its head and its files, and its history survives replicas and an Ark", async () => {
  const { world, head } = pythonWorld();
  const home = tempDir({ "config.toml": `[world]\nprimary = "${world}"\nreplicas = ["one", "two"]` });
  const nexus = testRuntime({ home, world });
  expect(await status(nexus)).toMatchObject({
    status: "healthy",
    recognized_head_ref: head,
    generation: 4,
    recognized_object_count: 3,
  });
  await expect(read(nexus, NOTES[3].object_id)).rejects.toThrow("is not in this world");
  expect(statSync(join(world, fileOf(NOTES[0]))).mode & 0o777).toBe(0o600);
  for (let count = 0; count < 70; count += 1) await note(nexus, `new ${count}`);
  const [ark_root, target_root] = [join(tempDir(), "ark"), join(tempDir(), "restored")];
  const { recognized_head_ref } = await nexus.call("world.ark.create", { destination: ark_root });
  await nexus.call("world.recovery.restore", { ark_root, target_root });
  for (const copy of [target_root, join(home, "two")])
    expect(await status(testRuntime({ world: copy }))).toMatchObject({ recognized_head_ref, generation: 74 });
});

test.each([
  ["is a link", (path) => symlinkSync(join(tempDir({ file: `${canonical(NOTES[1])}\n` }), "file"), path)],
  ["is not in canonical form", (path) => writeFileSync(path, JSON.stringify(NOTES[1], null, 1))],
  ["does not match its ref", (path) => writeFileSync(path, `${canonical({ ...NOTES[1], payload: {} })}\n`)],
  ["is missing", () => {}],
])("an object whose file %s is refused by name, and a repair takes it once it is right", async (cause, spoil) => {
  const { world, head } = pythonWorld();
  const path = join(world, fileOf(NOTES[1]));
  const whole = readFileSync(path);
  rmSync(path);
  spoil(path);
  const nexus = testRuntime({ world });
  await expect(read(nexus, NOTES[1].object_id)).rejects.toThrow(`${fileOf(NOTES[1])} ${cause}`);
  expect(await read(nexus, NOTES[2].object_id)).toEqual(NOTES[2]);
  expect(await status(nexus)).toMatchObject({ status: "degraded", recognized_head_ref: head });
  rmSync(path, { force: true });
  writeFileSync(path, whole);
  expect((await scrub(nexus, { repair: true })).status).toBe("repaired");
  expect(await read(nexus, NOTES[1].object_id)).toEqual(NOTES[1]);
});

test("a history without its head is refused, and the remedy works", async () => {
  const { world } = pythonWorld();
  rmSync(join(world, "continuity/HEAD.json"));
  const nexus = testRuntime({ world });
  await expect(status(nexus)).rejects.toThrow(/HEAD.json is missing.*move continuity\/ aside/);
  rmSync(join(world, "continuity"), { recursive: true });
  expect(await status(nexus)).toMatchObject({ generation: 0, recognized_object_count: 4 });
});

test("a Wall in a folder with no history is read in its own order", async () => {
  const source = testRuntime({ inMemory: true });
  for (let count = 0; count < 70; count += 1)
    await source.call("wall.post", { author_id: "ann", text: `post ${count}` });
  const nexus = testRuntime({ world: tempDir(objectFiles((await source.call("world.export", {})).bundle.objects)) });
  expect(await nexus.call("wall.list", {})).toEqual(await source.call("wall.list", {}));
  expect(await nexus.call("world.ark.create", { destination: join(tempDir(), "ark") })).toMatchObject({
    generation: 0,
    object_count: 70,
  });
});
