import * as z from "zod/mini";
import { NexusError } from "../../core/errors.ts";
import { operation } from "../../core/operation.ts";
import { objectOf, type World, type WorldObject, worldService } from "../world.ts";
import { bundleOf, checkBundle, invalidBundle } from "./bundle.ts";

const MAX_REFS = 128;
const provenance = { actor: "nexus", subsystem: "persistent-world" };

function placesOf({ store }: World, refs: string[]): number[] {
  if (refs.length > MAX_REFS) throw new NexusError("world_persistence_limit", `Name at most ${MAX_REFS} objects.`);
  const places = [...new Set(refs)].map((ref) => {
    const entry = store.find(ref);
    if (!entry) throw invalidBundle(`${ref} is not in this world. Check the ref.`);
    return entry.seq;
  });
  return places.sort((a, b) => a - b);
}

function* inCommitOrder(world: World, refs: string[] | undefined): Generator<WorldObject> {
  if (refs) for (const seq of placesOf(world, refs)) yield objectOf(world.store.at(seq));
  else for (const entry of world.store.entries()) yield objectOf(entry);
}

export const exportBundle = operation({
  name: "world.export",
  summary: "Bundle some objects, or a small world, for another world to import.",
  input: z.strictObject({ object_refs: z.optional(z.array(z.string())) }),
  run({ object_refs }, { use }) {
    const world = use(worldService);
    return { bundle: bundleOf(world, inCommitOrder(world, object_refs)) };
  },
});

export const importBundle = operation({
  name: "world.import",
  summary: "Take in a bundle. Objects that are new here are kept in quarantine.",
  input: z.strictObject({ bundle: z.custom<unknown>((value) => value !== undefined, "is missing. Add it") }),
  writes: true,
  run(input, { use }) {
    const { objects, bundle_ref, source_head_ref } = checkBundle(input.bundle);
    const world = use(worldService);
    return world.store.write(() => {
      const local = new Set(objects.filter(({ object_id }) => world.store.has(object_id)));
      const quarantined_objects = objects
        .filter((object) => !local.has(object))
        .map((source_object) => {
          const payload = { source_object_ref: source_object.object_id, source_object };
          const wrapper = world.put({ object_type: "world_imported_object", payload, provenance });
          return { source_ref: source_object.object_id, wrapper_ref: wrapper.object_id };
        });
      const already_local_refs = [...local].map(({ object_id }) => object_id).sort();
      const outcome = { bundle_ref, already_local_refs, quarantined_objects };
      const payload = { ...outcome, source_head_ref, source_object_count: objects.length };
      return {
        ...outcome,
        import_receipt_ref: world.put({ object_type: "world_import_receipt", payload, provenance }).object_id,
      };
    });
  },
});
