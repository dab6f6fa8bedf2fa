import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { canonical } from "../../core/canonical.ts";
import { parseJson } from "../../core/parse-json.ts";
import { tempDir, testRuntime } from "../../testing/nexus.ts";
import { sharedPath } from "../../testing/public-data.ts";
import { read, status } from "../testing/worlds.ts";

const FIXTURES = sharedPath("fixtures");
const readme = readFileSync(join(FIXTURES, "README.md"), "utf8");
const refs = readme.match(/object:\w{64}/g);
const [head, ark_ref, bundle_ref] = readme.match(/world-\w+:\w{64}/g);

function pythonWorld() {
  const world = tempDir();
  cpSync(join(FIXTURES, "python-world"), world, { recursive: true });
  return testRuntime({ world });
}

async function expectFixtureWorld(nexus) {
  for (const ref of refs) {
    const file = readFileSync(join(FIXTURES, "python-world/objects", `${ref.slice(-64)}.json`), "utf8");
    expect(`${canonical(await read(nexus, ref))}\n`).toBe(file);
  }
  expect(await status(nexus)).toMatchObject({
    recognized_head_ref: head,
    generation: 7,
    manifest_count: 8,
    recognized_object_count: 6,
  });
  expect((await nexus.call("world.hypothesis.search", {})).matches).toMatchObject([
    { object_id: refs[4] },
    { object_id: refs[3] },
  ]);
}

test("the Python runtime's world opens", () => expectFixtureWorld(pythonWorld()));

test("its Ark restores to the same world", async () => {
  const target_root = join(tempDir(), "restored");
  const restored = await testRuntime().call("world.recovery.restore", {
    ark_root: join(FIXTURES, "python-ark"),
    target_root,
  });
  expect(restored.source_ark_ref).toBe(ark_ref);
  await expectFixtureWorld(testRuntime({ world: target_root }));
});

test("its bundle is foreign to an empty world and local to its own", async () => {
  const bundle = parseJson(readFileSync(join(FIXTURES, "python-export.json"), "utf8"));
  const foreign = await testRuntime().call("world.import", { bundle });
  expect([foreign.bundle_ref, foreign.quarantined_objects.map(({ source_ref }) => source_ref)]).toEqual([
    bundle_ref,
    refs.slice(0, 5),
  ]);
  expect((await pythonWorld().call("world.import", { bundle })).already_local_refs).toEqual(refs.slice(0, 5).sort());
});
