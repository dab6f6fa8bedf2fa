import * as z from "zod/mini";
import { invalid, NexusError } from "../core/errors.ts";
import { AnyObject, ObjectRef, Prose, Text } from "../core/fields.ts";
import { operation } from "../core/operation.ts";
import { isSecretShaped } from "../scrubber/scrub.ts";
import { scrubJson } from "../scrubber/scrub-json.ts";
import { GEOMETRY_ID, hopDistance, REGION_IDS, REGIONS, TOPOLOGY_REF } from "./geometry.ts";
import { defineMode, MAX_USER_MODES, modeIds, modeOf, userModeIds } from "./modes.ts";
import { isReservedType } from "./reserved.ts";
import { BY_OPERATOR, worldService } from "./world.ts";

const RegionId = z.enum(REGION_IDS);
const CIVIC_REGIONS = ["bureaucratic_vote_room", "upside_down"];

export const create = operation({
  name: "world.create",
  summary: "Store an object, with its secrets removed.",
  input: z.object({ object_type: Prose(256), payload: AnyObject, provenance: z._default(AnyObject, BY_OPERATOR) }),
  writes: true,
  run({ object_type, ...body }, { use }) {
    if (isSecretShaped(object_type)) throw invalid("object_type looks like a secret. Use a plain name such as note.");
    if (isReservedType(object_type)) throw invalid(`Only NEXUS creates ${object_type} objects. Choose another type.`);
    const { value, summary } = scrubJson(body);
    return { object: use(worldService).put({ object_type, ...value }), secret_scrub: summary };
  },
});

export const inspect = operation({
  name: "world.inspect",
  summary: "Read an object.",
  input: z.object({ object_ref: ObjectRef }),
  run: ({ object_ref }, { use }) => ({ object: use(worldService).get(object_ref) }),
});

export const modes = operation({
  name: "world.modes",
  summary: "List the modes that can frame a question.",
  input: z.object({}),
  run(_, { use }) {
    const world = use(worldService);
    return { modes: modeIds(world).map((id) => modeOf(world, id)) };
  },
});

export const modeDefine = operation({
  name: "world.mode.define",
  summary: "Add a mode of your own. It can never be changed.",
  input: z.strictObject({
    mode_id: Text.check(
      z.regex(/^user:[a-z][a-z0-9_-]{0,47}$/, "must be user: and a lower-case name, such as user:review"),
    ),
    label: Prose(96),
    description: Prose(1024),
    prompt_instruction: Prose(4096),
    region_id: RegionId,
  }),
  codes: Object.fromEntries(
    ["mode_id", "label", "description", "prompt_instruction", "region_id"].map((field) => [field, "user_mode_invalid"]),
  ),
  writes: true,
  run({ mode_id, region_id, ...texts }, { use }) {
    if (isSecretShaped(mode_id))
      throw new NexusError("user_mode_invalid", "mode_id looks like a secret. Use a plain name.");
    if (CIVIC_REGIONS.includes(region_id)) {
      throw new NexusError("user_mode_region_reserved", `${region_id} is kept for civic modes. Choose another region.`);
    }
    const { value, summary } = scrubJson(texts);
    const { created, mode } = defineMode(use(worldService), { mode_id, region_id, ...value });
    return { created, definition_ref: mode.definition_ref, mode, secret_scrub: summary };
  },
});

export const modePolicy = operation({
  name: "world.mode.policy",
  summary: "Show the rules for user modes, and how many exist.",
  input: z.strictObject({}),
  run: (_, { use }) => ({
    defined_user_modes: userModeIds(use(worldService)).length,
    policy: { max_user_modes: MAX_USER_MODES, immutable: true, reserved_regions: CIVIC_REGIONS },
  }),
});

export const geometry = operation({
  name: "world.geometry",
  summary: "Show the map of regions.",
  input: z.object({}),
  run: () => ({ geometry_id: GEOMETRY_ID, topology_ref: TOPOLOGY_REF, regions: REGIONS }),
});

export const distance = operation({
  name: "world.geometry.distance",
  summary: "Count the steps between two regions.",
  input: z.object({ source_region_id: RegionId, target_region_id: RegionId }),
  run: (input) => ({ ...input, hop_distance: hopDistance(input.source_region_id, input.target_region_id) }),
});
