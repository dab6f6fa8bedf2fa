import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  watch,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { canonical } from "../../../core/canonical.ts";
import { ref } from "../../../core/ref.ts";
import { BINARY, mocks, spawnCli, tempDir, testRuntime } from "../../../testing/nexus.ts";
import { damage, note, read, scrub, status, tamper } from "../../testing/worlds.ts";
import { World } from "../../world.ts";

async function withArk() {
  const nexus = testRuntime();
  const lantern = await note(nexus, "lantern");
  const ark_root = join(tempDir(), "deep/ark");
  const made = await nexus.call("world.ark.create", { destination: ark_root });
  return { nexus, lantern, ark_root, made };
}

function homeOf(count) {
  const home = tempDir();
  const world = new World(join(home, "world"));
  world.store.write(() => {
    for (let at = 0; at < count; at += 1) world.put({ object_type: "note", payload: { at }, provenance: {} });
  });
  world.store.db.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  world.store.close();
  return home;
}

const limited = (limit, home, args, input) =>
  spawnSync("sh", ["-c", `ulimit ${limit}; exec "$@"`, "sh", process.execPath, BINARY, ...args], {
    env: { NEXUS_HOME: home },
    input,
    encoding: "utf8",
  });

test("a restored world answers as the first did, dates included, and gives the same Ark", async () => {
  const nexus = testRuntime({ home: homeOf(60) });
  const { receipt_ref } = await nexus.call("council.run", {
    question: "Ship?",
    members: mocks("balanced", "balanced", "rejecting"),
  });
  await nexus.call("three_minds.run", {});
  await nexus.call("world.mode.define", {
    mode_id: "user:x",
    label: "X",
    description: "X",
    prompt_instruction: "X",
    region_id: "agora",
  });
  const { post } = await nexus.call("wall.post", { author_id: "ann", text: "hi" });
  await nexus.call("wall.tombstone", { moderator_id: "bob", post_ref: post.object_id });
  const [ark_root, target_root, again] = ["ark", "restored", "again"].map((name) => join(tempDir(), name));
  const events = [];
  const { ark_ref } = await nexus.call(
    "world.ark.create",
    { destination: ark_root },
    { onProgress: (event) => events.push(event) },
  );
  expect(events).toContainEqual(expect.objectContaining({ type: "progress", label: "commits written" }));
  await nexus.call("world.recovery.restore", { ark_root, target_root });
  const restored = testRuntime({ world: target_root });
  const lists = ["world.list", "world.modes", "wall.list", "world.mode.history", "world.continuity.status"];
  for (const name of [
    ...lists,
    ...["minority", "relation", "hypothesis", "experiment"].map((kind) => `world.${kind}.search`),
  ])
    expect(await restored.call(name, {})).toEqual(await nexus.call(name, {}));
  expect((await restored.call("receipt.verify", { receipt_ref })).status).toBe("verified");
  expect((await restored.call("world.ark.create", { destination: again })).ark_ref).toBe(ark_ref);
});

test("ARK_MANIFEST.json is canonical JSON whose ref and digests recompute", async () => {
  const { ark_root, made } = await withArk();
  const text = readFileSync(join(ark_root, "ARK_MANIFEST.json"), "utf8");
  const { ark_ref, ...rest } = JSON.parse(text);
  expect([text, ark_ref]).toEqual([`${canonical({ ark_ref, ...rest })}\n`, ref("world-ark", rest)]);
  expect([ark_ref, Object.keys(rest.files).length]).toEqual([made.ark_ref, 5]);
  for (const [name, sum] of Object.entries(rest.files))
    expect(hash("sha256", readFileSync(join(ark_root, name)))).toBe(sum);
});

test("any change to any file of an Ark is found and named, and nothing is restored", async () => {
  const { nexus, ark_root } = await withArk();
  const files = readdirSync(ark_root, { recursive: true }).filter((name) => !/^(objects|manifests)$/.test(name));
  const link = (path) => {
    const moved = join(tempDir(), "moved");
    renameSync(path, moved);
    symlinkSync(moved, path);
  };
  const faults = [
    ...files.flatMap((name) => [rmSync, link, (path) => appendFileSync(path, " ")].map((fault) => [name, fault])),
    ...["extra", `objects/${"0".repeat(64)}.json`, "manifests/.DS_Store"].map((name) => [
      name,
      (path) => writeFileSync(path, ""),
    ]),
    ["objects", link],
  ];
  const target_root = join(tempDir(), "restored");
  for (const [name, fault] of faults) {
    const copy = tempDir();
    cpSync(ark_root, copy, { recursive: true });
    fault(join(copy, name));
    await expect(nexus.call("world.recovery.restore", { ark_root: copy, target_root })).rejects.toMatchObject({
      code: "world_ark_invalid",
      message: expect.stringContaining(name),
    });
  }
  expect(existsSync(target_root)).toBe(false);
});

test("an Ark of many small and some large objects comes back whole, within 256 descriptors", async () => {
  const nexus = testRuntime({ home: homeOf(2000) });
  const large = await note(nexus, "tide ".repeat(40_000));
  const [ark_root, target_root] = ["ark", "restored"].map((name) => join(tempDir(), name));
  await nexus.call("world.ark.create", { destination: ark_root });
  const restoring = limited("-n 256", tempDir(), ["world", "ark", "restore", ark_root, target_root]);
  expect(restoring.stdout).toContain("Restored 2,001 objects");
  const restored = testRuntime({ world: target_root });
  expect([await status(restored), await read(restored, large)]).toEqual([
    await status(nexus),
    await read(nexus, large),
  ]);
});

test("a list of manifests that is not the chain is refused, even under a ref that fits it", async () => {
  const { nexus, ark_root } = await withArk();
  const path = join(ark_root, "ARK_MANIFEST.json");
  const { ark_ref, ...whole } = JSON.parse(readFileSync(path, "utf8"));
  const [first, second] = whole.manifest_refs;
  for (const manifest_refs of [[], [first], [second], [second, first], [first, second, second]]) {
    const rest = { ...whole, manifest_refs };
    writeFileSync(path, `${canonical({ ark_ref: ref("world-ark", rest), ...rest })}\n`);
    await expect(nexus.call("world.ark.verify", { ark_root })).rejects.toThrow("ARK_MANIFEST.json does not describe");
  }
  writeFileSync(path, `${canonical({ ark_ref, ...whole, manifest_refs: [`world-manifest:${"0".repeat(64)}`] })}\n`);
  await expect(nexus.call("world.ark.verify", { ark_root })).rejects.toThrow("ARK_MANIFEST.json is damaged");
});

test("no target may lie in or around a live root, even through a link", async () => {
  const { nexus, ark_root } = await withArk();
  const link = join(tempDir(), "link");
  symlinkSync(nexus.roots.world, link);
  for (const path of [join(link, "x"), join(nexus.roots.auth, "x"), nexus.roots.trap]) {
    await expect(nexus.call("world.ark.create", { destination: path })).rejects.toMatchObject({
      code: "world_ark_storage_overlap",
    });
    await expect(nexus.call("world.recovery.restore", { ark_root, target_root: path })).rejects.toMatchObject({
      code: "world_recovery_unsafe_target",
    });
  }
});

test("a damaged object fails only what needs it, and an Ark mends it", async () => {
  const { nexus, lantern, ark_root } = await withArk();
  damage(nexus.roots.world, lantern);
  expect(await scrub(nexus, { repair: true })).toMatchObject({
    status: "unrecoverable",
    unrecoverable_refs: [lantern],
  });
  await note(nexus, "still writable");
  expect(await status(nexus)).toMatchObject({ status: "degraded", degraded_ref_count: 1 });
  const parent = tempDir();
  await expect(nexus.call("world.ark.create", { destination: join(parent, "ark") })).rejects.toThrow(lantern);
  expect(readdirSync(parent)).toEqual([]);
  expect((await scrub(nexus, { repair: true, ark_root })).status).toBe("repaired");
  expect((await read(nexus, lantern)).payload.text).toBe("lantern");
  expect((await status(nexus)).status).toBe("healthy");
});

test("a row that was taken out of the history is noticed", async () => {
  const nexus = testRuntime({ home: homeOf(70) });
  tamper(nexus.roots.world, "DELETE FROM entries WHERE seq = 3");
  expect((await scrub(nexus)).unrecoverable_refs).toEqual(["entry 3", "the chain of manifests"]);
  await expect(nexus.call("world.ark.create", { destination: join(tempDir(), "ark") })).rejects.toMatchObject({
    code: "world_continuity_corrupt",
  });
});

test("a kill during creation or restore leaves no half-made target, and the same command then works", async () => {
  const home = homeOf(520);
  const parent = tempDir();
  const [ark_root, target_root] = [join(parent, "ark"), join(parent, "restored")];
  async function killOnceBegun(...args) {
    const { child, closed } = spawnCli(["world", "ark", ...args], { home });
    const watcher = watch(parent, () => setTimeout(() => child.kill("SIGKILL"), 10));
    onTestFinished(() => watcher.close());
    await closed;
    // On a busy machine the kill may come too late.
    return !existsSync(args.at(-1));
  }
  const nexus = testRuntime({ home });
  if (await killOnceBegun("create", ark_root)) await nexus.call("world.ark.create", { destination: ark_root });
  if (await killOnceBegun("restore", ark_root, target_root))
    await nexus.call("world.recovery.restore", { ark_root, target_root });
  expect(await status(testRuntime({ world: target_root }))).toEqual(await status(nexus));
});

test("when no more can be written, the write and the Ark fail clearly and nothing is lost", async () => {
  const home = homeOf(400);
  const parent = tempDir();
  // A limit on file size refuses writes as a full disk does, and needs no privileges.
  const cramped = (args, input) => limited("-f 128", home, args, input);
  const request = JSON.stringify({ object_type: "note", payload: { text: "x ".repeat(200_000) } });
  for (const failed of [
    cramped(["call", "world.create", "-"], request),
    cramped(["world", "ark", "create", join(parent, "ark")]),
  ])
    expect(failed).toMatchObject({ status: 2, stderr: expect.stringMatching(/disk.*space/) });
  expect(readdirSync(parent)).toEqual([]);
  expect(await scrub(testRuntime({ home }))).toMatchObject({ status: "healthy", object_count: 400 });
});
