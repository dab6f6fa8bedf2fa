import * as z from "zod/mini";
import { canonical } from "../../core/canonical.ts";
import { NexusError } from "../../core/errors.ts";
import { AnyObject, ObjectRef, Ref, Text } from "../../core/fields.ts";
import { isJsonObject, type Json } from "../../core/json.ts";
import { LIMITS, MIB, mebibytes } from "../../core/limits.ts";
import { ref } from "../../core/ref.ts";
import { scrubJson } from "../../scrubber/scrub-json.ts";
import { checkField } from "../check-field.ts";
import { LINEAGE_SCHEMA } from "../lineage/kinds.ts";
import { objectRef, type World, type WorldObject } from "../world.ts";

const SCHEMA = "nexus-persistent-world-export/1";
const MAX_OBJECTS = 256;
const MAX_BYTES = MIB;
/** In a request, an object lies inside the request itself, the bundle and its list. */
const MAX_DEPTH = LIMITS.nesting - 3;
const CREDENTIAL_KEY =
  /^(?:api[_-]?key|(?:access|refresh)[_-]token|client[_-]secret|private[_-]key|authorization|passw(?:or)?d)$/i;

const Bundle = z.strictObject({
  schema: z.literal(SCHEMA),
  world_policy: z.literal(LINEAGE_SCHEMA),
  order_basis: z.enum(["continuity_commit_order", "memory_insertion_order", "lexical_object_ref"]),
  source_head_ref: z.nullable(Ref("world-manifest")),
  object_count: z.int(),
  objects: z.array(
    z.strictObject({ object_id: ObjectRef, object_type: Text, payload: AnyObject, provenance: AnyObject }),
  ),
  authority_effect: z.literal("none"),
  bundle_ref: z.string(),
});

type Bundle = z.output<typeof Bundle>;

export const invalidBundle = (message: string): NexusError => new NexusError("world_export_invalid", message);

const tooLarge = (): NexusError =>
  new NexusError(
    "world_persistence_limit",
    `A bundle holds at most ${MAX_OBJECTS} objects and ${mebibytes(MAX_BYTES)}. Name fewer objects, or make an Ark.`,
  );

/** Why a value may not cross between worlds, if there is a reason besides its text. */
function objectionTo(value: Json, depth = 1): "depth" | "credential" | undefined {
  if (!Array.isArray(value) && !isJsonObject(value)) return undefined;
  if (depth > MAX_DEPTH) return "depth";
  for (const [key, item] of Object.entries(value)) {
    const objection = CREDENTIAL_KEY.test(key) ? "credential" : objectionTo(item, depth + 1);
    if (objection) return objection;
  }
  return undefined;
}

/** The one check of both directions, so that whatever export writes, import accepts. */
export function checkBundle(value: unknown): Bundle {
  if (isJsonObject(value) && typeof value.schema === "string" && value.schema !== SCHEMA)
    throw new NexusError(
      "world_export_version_unsupported",
      `This NEXUS reads bundles of schema ${SCHEMA}. Upgrade it.`,
    );
  const bundle = checkField("The bundle", Bundle, value, "world_export_invalid");
  const { bundle_ref, ...covered } = bundle;
  const { objects } = bundle;
  if (objects.length > MAX_OBJECTS || Buffer.byteLength(canonical(bundle)) > MAX_BYTES) throw tooLarge();
  const altered = objects.find((object) => objectRef(object) !== object.object_id);
  if (altered) throw invalidBundle(`${altered.object_id} does not match its ref. Export it again.`);
  const distinct = new Set(objects.map(({ object_id }) => object_id)).size;
  if (distinct !== objects.length || distinct !== bundle.object_count)
    throw invalidBundle("The bundle repeats an object or miscounts them. Export it again.");
  if (bundle_ref !== ref("world-export", covered))
    throw invalidBundle("The bundle does not match its ref. Export it again.");
  for (const object of objects) {
    const remedy = "Export only the others, or make an Ark.";
    const objection = objectionTo(object);
    if (objection === "depth")
      throw new NexusError("world_persistence_limit", `${object.object_id} nests past ${MAX_DEPTH} levels. ${remedy}`);
    if (objection || holdsSecret(object)) {
      const cause = `${object.object_id} holds a secret, or a field named like a credential.`;
      throw new NexusError("world_import_secret_rejected", `${cause} ${remedy}`);
    }
  }
  return bundle;
}

function holdsSecret(object: WorldObject): boolean {
  try {
    return scrubJson(object).summary.changed;
  } catch (error) {
    // The scrubber refuses keys that differ only in their secrets.
    if (error instanceof NexusError) return true;
    throw error;
  }
}

/** Takes objects only until the bundle is full, so that a large world is refused as quickly as a small one. */
export function bundleOf(world: World, source: Iterable<WorldObject>): Bundle {
  const objects: WorldObject[] = [];
  let size = 0;
  for (const object of source) {
    size += canonical(object).length;
    if (objects.push(object) > MAX_OBJECTS || size > MAX_BYTES) throw tooLarge();
  }
  const covered = {
    schema: SCHEMA,
    world_policy: LINEAGE_SCHEMA,
    ...world.basis(),
    object_count: objects.length,
    objects,
    authority_effect: "none",
  };
  return checkBundle({ ...covered, bundle_ref: ref("world-export", covered) });
}
