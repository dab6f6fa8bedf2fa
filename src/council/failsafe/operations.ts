import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import { Text } from "../../core/fields.ts";
import { operation } from "../../core/operation.ts";
import { worldService } from "../../world/world.ts";
import { latestStates, RELIEF_MODEL, recordState } from "./state.ts";

export const status = operation({
  name: "failsafe.status",
  summary: "Show the seats that the Failsafe has contained, returned or relieved.",
  input: z.object({ member_id: z.optional(Text) }),
  run({ member_id }, { use }) {
    const states = latestStates(use(worldService))
      .map(({ object_id, payload }) => ({ ...payload, state_ref: object_id }))
      .filter((state) => !member_id || state.member_id === member_id);
    const members = states.map((state) => {
      const models = states
        .filter((other) => other.member_id === state.member_id)
        .map((other) => [other.model_id, other] as const);
      const active_model_id = state.status === "returned" ? state.model_id : RELIEF_MODEL;
      return [state.member_id, { ...state, active_model_id, models: Object.fromEntries(models) }] as const;
    });
    const policy = { enabled: true, max_rehabilitations_per_session: 1, replacement_model_id: RELIEF_MODEL };
    return { schema_version: "nexus-failsafe/1", policy, members: Object.fromEntries(members) };
  },
});

export const release = operation({
  name: "failsafe.release",
  summary: "Return a contained or relieved member to its seat without a probe.",
  input: z.strictObject({ member_id: Text, model_id: z.optional(Text) }),
  writes: true,
  run({ member_id, model_id }, { use }) {
    const world = use(worldService);
    const held = latestStates(world)
      .map(({ payload }) => payload)
      .filter(
        (state) =>
          state.status !== "returned" && state.member_id === member_id && (!model_id || state.model_id === model_id),
      );
    if (held.length === 0) throw invalid(`${member_id} is not contained. failsafe.status lists those who are.`);
    const change = { status: "returned", trigger_reason: "operator_release" } as const;
    return {
      member_id,
      state_refs: held.map((state) => recordState(world, state, { ...change, probe_guard_reasons: [] }).object_id),
    };
  },
});
