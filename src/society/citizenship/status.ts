import type { World } from "../../world/world.ts";
import { CONSTITUTION_REF, MIN_FOUNDERS } from "./constitution.ts";
import { founding } from "./founding.ts";
import { SCHEMA_VERSION, standings } from "./registry.ts";

/** The whole registry. An id narrows only `citizens`. */
export function civicStatus(world: World, id?: string) {
  const everyone = standings(world).map(({ citizen_state_ref, citizen }) => ({
    state_ref: citizen_state_ref,
    ...citizen,
  }));
  const citizens = everyone.filter(({ status }) => status === "citizen").length;
  const shown = everyone.filter(({ citizen_id }) => id === undefined || citizen_id === id);
  const { roll, declaration } = founding(world);
  return {
    schema_version: SCHEMA_VERSION,
    constitution_ref: CONSTITUTION_REF,
    counts: {
      citizens,
      parole_candidates: everyone.length - citizens,
      active_civic_proxies: everyone.filter(({ proxy }) => proxy).length,
    },
    citizens: Object.fromEntries(shown.map((state) => [state.citizen_id, state])),
    independence: {
      minimum_citizens: MIN_FOUNDERS,
      ballot_state_ref: roll?.object_id ?? null,
      declared: declaration !== undefined,
      declaration_ref: declaration?.object_id ?? null,
    },
  };
}
