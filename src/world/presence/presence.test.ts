import { expect, test } from "vitest";
import { fakeKey, filesHolding, testRuntime } from "../../testing/nexus.ts";
import { note } from "../testing/worlds.ts";
import { PROFILE, referenceTo } from "./addresses.ts";

test("a lineage may branch, moves go one step, and a migration keeps the region", async () => {
  const nexus = testRuntime();
  const object_ref = await note(nexus, "lantern");
  const lattice_reference = { ...referenceTo("L[0,0,0]"), note: fakeKey() };
  const step = async (name, input) => (await nexus.call(name, { object_ref, ...input })).presence_event.object_id;
  const placed = await step("world.place", { region_id: "archive", lattice_reference });
  const move = (region_id) => step("world.move", { previous_presence_ref: placed, region_id, lattice_reference });
  await move("observatory");
  const moved = await move("agora");
  await expect(move("dungeon")).rejects.toThrow("From archive an object can move to: agora, observatory.");
  const migration_manifest = {
    protocol: "qsol-lattice-migration/1",
    migration_id: "shelf",
    source_profile: PROFILE,
    target_profile: PROFILE,
    mode: "explicit-map",
    preserve_source_identity: true,
    mappings: [{ source_address: "L[0,0,0]", target_address: "L[2,2,2]/L[1,0,1]" }],
    metadata: {},
  };
  const event_ref = await step("world.migrate", { previous_presence_ref: moved, migration_manifest });
  const { lineage, current } = (await nexus.call("world.presence", { event_ref })).presence;
  expect(lineage.map(({ object_id }) => object_id)).toEqual([placed, moved, event_ref]);
  expect(current).toMatchObject({
    sequence: 2,
    region_id: "agora",
    lattice_identity: { address: "L[2,2,2]/L[1,0,1]" },
  });
  expect(filesHolding(nexus.roots.home, fakeKey())).toEqual([]);
});
