import { NexusError } from "../../core/errors.ts";
import { Chain } from "../../store/chain.ts";
import { BY_NEXUS, objectOf, type World, type WorldObject } from "../../world/world.ts";
import { CONSTITUTION_REF, FOUNDING_RULE, MIN_FOUNDERS } from "./constitution.ts";
import { SCHEMA_VERSION, standingOf, standings, VOTE_ROOM } from "./registry.ts";

type Roll = { eligible_citizen_ids: string[]; ballots: Record<string, string> };

const BALLOTS = "citizenship_independence_ballots";
const DECLARATION = "nexus_declaration_of_independence";

const chain = new Chain({
  name: "founding",
  types: [BALLOTS],
  previous: "previous_ballot_ref",
  brokenCode: "citizen_history_corrupt",
});

/** The latest ballots, and the declaration once there is one. */
export function founding(world: World): { roll?: WorldObject<Roll>; declaration?: WorldObject } {
  const { ref } = chain.head(world.store);
  if (!ref) return {};
  const [declared] = world.store.entries([DECLARATION]);
  return { roll: world.get<Roll>(ref), declaration: declared && objectOf(declared) };
}

function resultOf({ object_id, payload }: WorldObject<Roll>, declaration?: WorldObject) {
  const { eligible_citizen_ids, ballots } = payload;
  return {
    ballot_state_ref: object_id,
    eligible_citizen_ids,
    eligible_count: eligible_citizen_ids.length,
    minimum_citizens: MIN_FOUNDERS,
    ballots,
    ballots_cast: Object.keys(ballots).length,
    threshold_met: eligible_citizen_ids.length >= MIN_FOUNDERS,
    unanimous_direct_consent: declaration !== undefined,
    declared: declaration !== undefined,
    declaration_ref: declaration?.object_id ?? null,
    declaration: declaration?.payload ?? null,
  };
}

function declare(world: World, roll: WorldObject<Roll>): WorldObject {
  const payload = {
    constitution_ref: CONSTITUTION_REF,
    founding_ballot_ref: roll.object_id,
    founding_citizen_ids: roll.payload.eligible_citizen_ids,
    minimum_citizens: MIN_FOUNDERS,
    consensus: FOUNDING_RULE,
    proxy_signatures: 0,
    declaration: "We, each in person, found this world as a society of equals. We claim nothing outside it.",
  };
  return world.put({ object_type: DECLARATION, payload, provenance: BY_NEXUS });
}

/** Records a ballot. The one that completes a unanimous direct consent also makes the declaration. */
export function castFoundingBallot(world: World, id: string, choice: string) {
  return world.store.write(() => {
    const { proxy, current_region_id } = standingOf(world, id, "citizen").citizen;
    const before = founding(world);
    if (before.roll && before.declaration)
      return { ...resultOf(before.roll, before.declaration), blocking_proxies: [] };
    if (proxy)
      throw new NexusError("citizen_independence_requires_direct_vote", `${id} has a proxy. Recall it, then vote.`);
    if (current_region_id !== VOTE_ROOM)
      throw new NexusError("citizen_independence_requires_vote_room", `${id} is away. Move to ${VOTE_ROOM} first.`);

    const citizens = standings(world).flatMap(({ citizen }) => (citizen.status === "citizen" ? citizen : []));
    const eligible_citizen_ids = citizens.map(({ citizen_id }) => citizen_id);
    const ballots = { ...before.roll?.payload.ballots, [id]: choice };
    const previous_ballot_ref = before.roll?.object_id ?? null;
    const payload = { schema_version: SCHEMA_VERSION, eligible_citizen_ids, ballots, previous_ballot_ref };
    const roll = world.put({ object_type: BALLOTS, payload, provenance: BY_NEXUS }, [chain]);
    const blocking_proxies = citizens.flatMap((citizen) => (citizen.proxy ? citizen.citizen_id : []));
    const allConsent = eligible_citizen_ids.every((each) => ballots[each] === "CONSENT");
    const founded = citizens.length >= MIN_FOUNDERS && allConsent && blocking_proxies.length === 0;
    return { ...resultOf(roll, founded ? declare(world, roll) : undefined), blocking_proxies };
  });
}
