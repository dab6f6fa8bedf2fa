import * as z from "zod/mini";
import { AnyObject, Text } from "../../core/fields.ts";
import { operation } from "../../core/operation.ts";
import { scrubJson } from "../../scrubber/scrub-json.ts";
import { worldService } from "../world.ts";
import { PROFILE, readMigration } from "./addresses.ts";
import { migrateObject, moveObject, placeObject, presenceAt } from "./presence.ts";

const Placement = { object_ref: Text, region_id: Text, lattice_reference: AnyObject };

export const policy = operation({
  name: "world.lattice.policy",
  summary: "Show the address scheme that presence uses.",
  input: z.strictObject({}),
  run: () => ({ policy: { policy_id: "nexus-world-lattice/1", lattice_profile: PROFILE } }),
});

export const validateMigration = operation({
  name: "world.lattice.validate_migration",
  summary: "Check a manifest of address changes. Nothing is stored.",
  input: z.strictObject({ migration_manifest: AnyObject }),
  run({ migration_manifest }) {
    const { migration_id, mode, mappings } = readMigration(scrubJson(migration_manifest).value);
    return { validation: { status: "valid", migration_id, mode, mapping_count: mappings.length } };
  },
});

export const place = operation({
  name: "world.place",
  summary: "Put an object in a region, at an address.",
  input: z.strictObject(Placement),
  writes: true,
  run: (input, { use }) => placeObject(use(worldService), input),
});

export const move = operation({
  name: "world.move",
  summary: "Move a placed object to a neighbouring region.",
  input: z.strictObject({ ...Placement, previous_presence_ref: Text }),
  writes: true,
  run: (input, { use }) => moveObject(use(worldService), input),
});

export const migrate = operation({
  name: "world.migrate",
  summary: "Change a placed object's address by a manifest.",
  input: z.strictObject({ object_ref: Text, previous_presence_ref: Text, migration_manifest: AnyObject }),
  writes: true,
  run: (input, { use }) => migrateObject(use(worldService), input),
});

export const presence = operation({
  name: "world.presence",
  summary: "Show where an object was at an event, and how it got there.",
  input: z.strictObject({ event_ref: Text }),
  run: ({ event_ref }, { use }) => ({ presence: presenceAt(use(worldService), event_ref) }),
});
