import * as z from "zod/mini";
import { NexusError } from "../../core/errors.ts";
import { AnyObject, Prose } from "../../core/fields.ts";
import type { JsonObject } from "../../core/json.ts";
import { checkField } from "../check-field.ts";
import type { Reference } from "./event.ts";

export const PROFILE = {
  protocol: "qsol-lattice-profile-descriptor/1",
  profile_id: "qsol-3x3x3-sierpinski-derived-memory/1",
  profile_fingerprint: "sha256:6e7c4a9a781d552a2b561d334a8435c12efe2908fcd24a0f152935aded555bcf",
};

const REFERENCE_PROTOCOL = "qsol-lattice-reference/1";
const AUTHORITY = "storage-only";
const CELL = String.raw`L\[[0-2],[0-2],[0-2]\]`;

const Address = z
  .string()
  .check(z.regex(new RegExp(`^${CELL}(?:/${CELL}){0,7}$`), "must be 1 to 8 cells such as L[0,1,2], joined by /"));

const ReferenceShape = z.strictObject({
  protocol: z.literal(REFERENCE_PROTOCOL),
  profile_id: z.string(),
  address: Address,
  authority: z.string(),
  note: z.optional(z.string().check(z.maxLength(2048))),
  content_ref: z.optional(z.string().check(z.regex(/^sha256:[0-9a-f]{64}$/, 'must be "sha256:" and 64 hex digits'))),
});

const Profile = z.strictObject({
  protocol: z.literal(PROFILE.protocol),
  profile_id: z.literal(PROFILE.profile_id),
  profile_fingerprint: z.string(),
  metadata: z.optional(AnyObject),
});

const Migration = z.strictObject({
  protocol: z.literal("qsol-lattice-migration/1"),
  migration_id: Prose(256),
  source_profile: AnyObject,
  target_profile: AnyObject,
  mode: z.enum(["identity", "explicit-map"]),
  preserve_source_identity: z.literal(true),
  mappings: z.array(z.strictObject({ source_address: z.string(), target_address: z.string() })),
  metadata: AnyObject,
});

export const fault = (kind: string, message: string): NexusError => new NexusError(`world_lattice_${kind}`, message);

export const check = <Schema extends z.ZodMiniType>(name: string, schema: Schema, value: unknown, kind: string) =>
  checkField(name, schema, value, `world_lattice_${kind}`);

export const referenceTo = (address: string): Reference => ({
  protocol: REFERENCE_PROTOCOL,
  profile_id: PROFILE.profile_id,
  address,
  authority: AUTHORITY,
});

export function readReference(value: JsonObject): Reference {
  const reference = check("lattice_reference", ReferenceShape, value, "reference_invalid");
  check("lattice_reference: profile_id", z.literal(PROFILE.profile_id), reference.profile_id, "profile_unsupported");
  check("lattice_reference: authority", z.literal(AUTHORITY), reference.authority, "authority_forbidden");
  return reference;
}

export function readMigration(value: JsonObject): z.output<typeof Migration> {
  const migration = check("migration_manifest", Migration, value, "migration_invalid");
  for (const side of ["source_profile", "target_profile"] as const) {
    const { profile_fingerprint } = check(side, Profile, migration[side], "profile_unsupported");
    check(`${side}: profile_fingerprint`, z.literal(PROFILE.profile_fingerprint), profile_fingerprint, "profile_drift");
  }
  const { mode, mappings } = migration;
  for (const address of mappings.flatMap(Object.values))
    check("Each address of a mapping", Address, address, "reference_invalid");
  if (new Set(mappings.map(({ source_address }) => source_address)).size < mappings.length)
    throw fault("migration_invalid", "Two mappings have the same source_address. Give each address one.");
  if (mode === "identity" && mappings.some((row) => row.source_address !== row.target_address))
    throw fault("migration_invalid", "An identity migration keeps every address. Use the mode explicit-map.");
  if (mode === "explicit-map" && mappings.length === 0)
    throw fault("migration_invalid", "An explicit-map migration needs a mapping. Add one.");
  return migration;
}
