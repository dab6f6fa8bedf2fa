import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { canonical } from "../../core/canonical.ts";
import { invalid, NexusError } from "../../core/errors.ts";
import { ObjectRef, Text } from "../../core/fields.ts";
import { writeAdmission } from "../../core/host.ts";
import { type Context, operation } from "../../core/operation.ts";
import { realPath } from "../../core/roots.ts";
import { BY_NEXUS, worldService } from "../world.ts";
import { createArk } from "./ark/create.ts";
import { refuseExisting } from "./ark/publish.ts";
import { restoreArk } from "./ark/restore.ts";
import { verifyArk } from "./ark/verify.ts";
import { scrubWorld, statusOf } from "./health.ts";
import { CONTINUITY_SCHEMA } from "./manifests.ts";
import { configuredReplicas, overlaps, stateRoots } from "./replication.ts";

const RESTORE_POLICY = "new_target_only";
const Path = Text.check(z.refine((path) => !path.includes("\0"), "must not hold a zero byte"));

function refuseOverlap(context: Context, target: string, code: string, others: string[] = []): void {
  if (
    [...stateRoots(context), ...(configuredReplicas(context)?.roots ?? []), ...others].some((root) =>
      overlaps(root, target),
    )
  )
    throw new NexusError(code, "That path lies in or around a store that is in use. Name a folder apart from them.");
}

export const policy = operation({
  name: "world.continuity.policy",
  summary: "Name the format of the world's history.",
  input: z.strictObject({}),
  run: () => ({
    policy: {
      schema_version: CONTINUITY_SCHEMA,
      policy_id: "nexus-worldstore-continuity-ark-v1",
      restore_policy: RESTORE_POLICY,
    },
  }),
});

export const status = operation({
  name: "world.continuity.status",
  summary: "Show the head of the world's history and the state of its copies.",
  input: z.strictObject({}),
  run: (_, { use }) => ({ continuity: statusOf(use(worldService)) }),
});

export const scrub = operation({
  name: "world.continuity.scrub",
  summary: "Check every object in every copy. With repair, mend them from a whole copy or from an Ark.",
  input: z.strictObject({ repair: z._default(z.boolean(), false), ark_root: z.optional(Path) }),
  codes: { repair: "world_continuity_invalid_request" },
  async run({ repair, ark_root }, context) {
    // Only a repair writes, and a check must work while the world is locked.
    if (repair) await context.use(writeAdmission)();
    if (ark_root && !existsSync(join(ark_root, "objects"))) throw invalid("There is no Ark at that path. Check it.");
    const world = context.use(worldService);
    // The world's own folder may hold the files of the Python runtime.
    const backups = [ark_root, world.root].filter((root) => root !== undefined);
    return { scrub: await scrubWorld(context, world, repair, backups) };
  },
});

export const migrationReceipt = operation({
  name: "world.continuity.migration.receipt",
  summary: "Record an object's digest under a second algorithm.",
  input: z.strictObject({ object_ref: ObjectRef, target_digest_algorithm: z._default(z.literal("sha512"), "sha512") }),
  codes: { target_digest_algorithm: "world_migration_digest_unsupported" },
  writes: true,
  run({ object_ref, target_digest_algorithm: algorithm }, { use }) {
    const world = use(worldService);
    const payload = {
      source_object_ref: object_ref,
      source_digest: { algorithm: "sha256", value: object_ref.slice(-64) },
      target_digest: { algorithm, value: hash(algorithm, `${canonical(world.get(object_ref))}\n`) },
    };
    return {
      migration_receipt: world.put({ object_type: "world_format_migration_receipt", payload, provenance: BY_NEXUS }),
    };
  },
});

export const arkCreate = operation({
  name: "world.ark.create",
  summary: "Back the whole world up to a new folder, and verify it.",
  input: z.strictObject({ destination: Path }),
  writes: true,
  async run({ destination }, context) {
    if (context.inMemory)
      throw new NexusError("world_ark_requires_persistent_world", "This world is only in memory. Open one on disk.");
    const path = realPath(destination);
    refuseOverlap(context, path, "world_ark_storage_overlap");
    refuseExisting(path, "world_ark_target_exists");
    const { store } = context.use(worldService);
    store.ready();
    const ark = await createArk(context, store, path);
    return { status: "created", ...ark, path, verified: true, compute_epoch: null };
  },
});

export const arkVerify = operation({
  name: "world.ark.verify",
  summary: "Check every file, digest and link of an Ark.",
  input: z.strictObject({ ark_root: Path }),
  run: async ({ ark_root }, context) => ({
    status: "verified",
    ...(await verifyArk(context, ark_root)),
    restore_eligible: true,
  }),
});

export const recoveryInspect = operation({
  name: "world.recovery.inspect",
  summary: "Show what restoring an Ark would give.",
  input: z.strictObject({ ark_root: Path }),
  run: async ({ ark_root }, context) => ({
    status: "restore_eligible",
    ...(await verifyArk(context, ark_root)),
    restore_eligible: true,
    restore_policy: RESTORE_POLICY,
  }),
});

export const recoveryRestore = operation({
  name: "world.recovery.restore",
  summary: "Make a new world folder from an Ark. This process stays on its own world.",
  input: z.strictObject({ ark_root: Path, target_root: Path }),
  writes: true,
  async run({ ark_root, target_root }, context) {
    const target = realPath(target_root);
    refuseExisting(target, "world_recovery_target_exists");
    refuseOverlap(context, target, "world_recovery_unsafe_target", [realPath(ark_root)]);
    const { ark_ref, recognized_head_ref, object_count } = await restoreArk(context, ark_root, target);
    return { status: "restored", source_ark_ref: ark_ref, target, recognized_head_ref, object_count };
  },
});
