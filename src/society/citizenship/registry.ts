import { NexusError } from "../../core/errors.ts";
import { Chain } from "../../store/chain.ts";
import { BY_NEXUS, type World } from "../../world/world.ts";
import { CONSTITUTION, CONSTITUTION_REF } from "./constitution.ts";

export const SCHEMA_VERSION = "nexus-citizenship/1";
export const PROXY_MODEL = "nexus-deterministic-civic-proxy-v1";
export const PAROLE_REGION = "upside_down";
export const VOTE_ROOM = "bureaucratic_vote_room";

export type Citizen = {
  schema_version: string;
  citizen_id: string;
  model_id: string;
  subject_kind: string;
  status: "parole" | "citizen";
  current_region_id: string;
  exam_attempts: number;
  exam_passed: boolean;
  exam_result_ref: string | null;
  certificate_ref: string | null;
  proxy: { model_id: string; standing_ballot: string } | null;
  civic_ballot_eligible: boolean;
  vote_weight: 1;
  epistemic_privilege: "none";
  constitution_ref: string;
  previous_state_ref: string | null;
  reason: string;
};

/** A citizen's latest state. */
export type Standing = { citizen_state_ref: string; citizen: Citizen };

const STATE = "citizenship_state";

const chain = new Chain({
  name: "citizenship",
  types: [STATE],
  previous: "previous_state_ref",
  strand: ({ citizen_id }) => String(citizen_id),
  brokenCode: "citizen_history_corrupt",
});

export function findStanding(world: World, id: string): Standing | undefined {
  const { ref } = chain.head(world.store, id);
  return ref ? { citizen_state_ref: ref, citizen: world.get<Citizen>(ref).payload } : undefined;
}

/** Everyone who is registered, sorted by id. */
export const standings = (world: World): Standing[] =>
  chain
    .strands(world.store)
    .sort()
    .flatMap((id) => findStanding(world, id) ?? []);

/** The standing of someone who must be registered, and have this status. */
export function standingOf(world: World, id: string, status: Citizen["status"]): Standing {
  const standing = findStanding(world, id);
  if (!standing) throw new NexusError("citizen_not_registered", `${id} is not registered. Begin with citizen.begin.`);
  if (standing.citizen.status === status) return standing;
  throw status === "citizen"
    ? new NexusError("citizen_not_earned", `${id} is still on parole. Pass the exam first.`)
    : new NexusError("citizen_exam_not_available", `${id} is already a citizen, and has no exam to sit.`);
}

function append(world: World, citizen: Citizen): Standing {
  const { object_id } = world.put({ object_type: STATE, payload: citizen, provenance: BY_NEXUS }, [chain]);
  return { citizen_state_ref: object_id, citizen };
}

/** Appends a change. Call it in the `store.write` that read the standing. */
export const amend = (world: World, before: Standing, change: Partial<Citizen> & { reason: string }): Standing =>
  append(world, { ...before.citizen, ...change, previous_state_ref: before.citizen_state_ref });

export function register(world: World, who: Pick<Citizen, "citizen_id" | "model_id" | "subject_kind">): Standing {
  return world.store.write(() => {
    if (findStanding(world, who.citizen_id))
      throw new NexusError("citizen_already_registered", `${who.citizen_id} is taken. Choose another id.`);
    world.put(CONSTITUTION);
    return append(world, {
      schema_version: SCHEMA_VERSION,
      ...who,
      status: "parole",
      current_region_id: PAROLE_REGION,
      exam_attempts: 0,
      exam_passed: false,
      exam_result_ref: null,
      certificate_ref: null,
      proxy: null,
      civic_ballot_eligible: false,
      vote_weight: 1,
      epistemic_privilege: "none",
      constitution_ref: CONSTITUTION_REF,
      previous_state_ref: null,
      reason: "civic_parole_started",
    });
  });
}
