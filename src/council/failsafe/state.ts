import type { JsonObject } from "../../core/json.ts";
import { Chain } from "../../store/chain.ts";
import { BY_NEXUS, type World, type WorldObject } from "../../world/world.ts";

export const RELIEF_ADAPTER = "failsafe_replacement";
export const RELIEF_MODEL = "nexus-failsafe-relief-v1";

export type FailsafeStatus = "contained" | "returned" | "shadow_realm";
export type Identity = { member_id: string; model_id: string };

export type FailsafeState = Identity & {
  status: FailsafeStatus;
  trigger_reason: string;
  previous_state_ref: string | null;
  probe_guard_reasons: string[];
  replacement_model_id: string | null;
};

export type Replacement = {
  member_id: string;
  original_model_id: string;
  replacement_model_id: string;
  shadow_state_ref: string;
  containment_status: FailsafeStatus;
};

export type FailsafeReport = {
  outcomes: (Identity & { trigger_reason: string; status: FailsafeStatus; state_ref: string; theatre: string[] })[];
  contained_at_ballot: string[];
  preexisting_replacements: Replacement[];
};

const TYPE = "actor_failsafe_state";

// Neither id can hold a space.
const strandOf = ({ member_id, model_id }: Identity | JsonObject): string => `${member_id} ${model_id}`;

const chain = new Chain({
  name: "Failsafe",
  types: [TYPE],
  previous: "previous_state_ref",
  strand: strandOf,
  brokenCode: "failsafe_history_corrupt",
});

function stateOn(world: World, strand: string): WorldObject<FailsafeState> | undefined {
  const { ref } = chain.head(world.store, strand);
  return ref ? world.get<FailsafeState>(ref) : undefined;
}

export const latestState = (world: World, identity: Identity) => stateOn(world, strandOf(identity));

/** The latest state of every member and model that has one, the most recently changed last. */
export function latestStates(world: World): WorldObject<FailsafeState>[] {
  const order = ({ object_id }: WorldObject<FailsafeState>): number => world.store.find(object_id)?.seq ?? 0;
  return chain
    .strands(world.store)
    .flatMap((strand) => stateOn(world, strand) ?? [])
    .sort((a, b) => order(a) - order(b));
}

export function recordState(
  world: World,
  { member_id, model_id }: Identity,
  change: Pick<FailsafeState, "status" | "trigger_reason" | "probe_guard_reasons">,
): WorldObject<FailsafeState> {
  return world.store.write(() => {
    const previous_state_ref = chain.head(world.store, strandOf({ member_id, model_id })).ref;
    const replacement_model_id = change.status === "shadow_realm" ? RELIEF_MODEL : null;
    const payload = { member_id, model_id, ...change, previous_state_ref, replacement_model_id };
    return world.put({ object_type: TYPE, payload, provenance: BY_NEXUS });
  }, [chain]);
}
