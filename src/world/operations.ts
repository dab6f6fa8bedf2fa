import * as z from "zod/mini";
import { invalid, NexusError } from "../core/errors.ts";
import { AnyObject, Integer, ObjectRef, Prose, Text } from "../core/fields.ts";
import { operation } from "../core/operation.ts";
import { shorten } from "../core/text.ts";
import { isSecretShaped, redact } from "../scrubber/scrub.ts";
import { scrubJson } from "../scrubber/scrub-json.ts";
import { GEOMETRY_ID, hopDistance, REGION_IDS, REGIONS, TOPOLOGY_REF } from "./geometry.ts";
import { defineMode, MAX_USER_MODES, modeIds, modeOf, userModeIds } from "./modes.ts";
import { readEach } from "./read-each.ts";
import { isReservedType } from "./reserved.ts";
import { summaryOf } from "./summary.ts";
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
    if (/\p{Cc}/u.test(object_type)) throw invalid("object_type holds a control character. Use a plain name.");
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

export const list = operation({
  name: "world.list",
  summary: "List the newest objects, all or of one type.",
  input: z.strictObject({ object_type: z.optional(Text), limit: z._default(Integer(1, 1000), 20) }),
  run({ object_type, limit }, context) {
    const { store } = context.use(worldService);
    const objects = readEach(context, store.latest(object_type ? [object_type] : undefined, limit), (seq) => {
      const { ref, type, content, storedAt } = store.at(seq);
      return {
        ref,
        object_type: type,
        stored_at_utc: new Date(storedAt).toISOString(),
        summary: summaryOf(content.payload),
      };
    });
    return { objects, returned: objects.length, order: "newest_first" };
  },
});

export const resolve = operation({
  name: "world.resolve",
  summary: "Find the whole ref from its first hex digits.",
  input: z.strictObject({ short_ref: z.string() }),
  run({ short_ref }, { use }) {
    const hex = /^(?:object:)?([0-9a-f]{4,64})$/.exec(short_ref.trim().toLowerCase())?.[1];
    if (!hex) throw invalid(`"${shorten(redact(short_ref), 80)}" is no ref. Give at least its first 4 hex digits.`);
    const [object_ref, another] = use(worldService).store.refsStartingWith(hex, 2);
    if (!object_ref) throw invalid(`No object of this world starts with ${hex}. Check the ref and the --world folder.`);
    if (another) throw invalid(`Several objects start with ${hex}. Give more digits.`);
    return { object_ref };
  },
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
