import { NexusError } from "../../core/errors.ts";
import { Chain } from "../../store/chain.ts";
import type { Index } from "../../store/store.ts";
import { BY_NEXUS, type World } from "../../world/world.ts";
import { ACTIVITIES } from "./activities.ts";

type Identity = { member_id: string; model_id: string };
type Counts = Record<string, number>;

interface Done {
  prompt: string;
  output: string;
  source_refs: string[];
  commission_ref?: string;
  /** The state for which play is credited. */
  game_ref?: string;
}

const ACTIVITY = "ai_progression_activity";
const STATE = "ai_progression_state";

const chain = new Chain({
  name: "progression",
  types: [STATE],
  previous: "previous_state_ref",
  strand: ({ actor_id, model_id }) => `${actor_id} ${model_id}`,
  brokenCode: "progression_history_corrupt",
});

const playCredits: Index = {
  name: "play_credits",
  types: [ACTIVITY],
  schema: "CREATE TABLE IF NOT EXISTS play_credits (credit TEXT PRIMARY KEY) WITHOUT ROWID",
  add(
    db,
    {
      content: {
        payload: { actor_id, game_ref },
      },
    },
  ) {
    if (game_ref) db.run("INSERT OR IGNORE INTO play_credits VALUES (?)", `${actor_id} ${game_ref}`);
  },
};

function latest(world: World, { member_id, model_id }: Identity): { ref: string | null; counts: Counts } {
  const { ref } = chain.head(world.store, `${member_id} ${model_id}`);
  return { ref, counts: ref ? world.get<{ counts: Counts }>(ref).payload.counts : {} };
}

function summary(done: Counts) {
  const counts = Object.fromEntries(ACTIVITIES.map(({ activity_id }) => [activity_id, done[activity_id] ?? 0]));
  const total_activities = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const distinct_activity_types = Object.values(counts).filter(Boolean).length;
  const reached = [
    total_activities >= 1 && "first_step",
    total_activities >= 5 && "regular_contributor",
    distinct_activity_types >= 4 && "many_hats",
    total_activities >= 25 && "old_hand",
    ...ACTIVITIES.map(
      ({ activity_id, descriptive_role }) => (done[activity_id] ?? 0) >= 3 && `role:${descriptive_role}`,
    ),
  ];
  const milestones = reached.flatMap((milestone_id) => (milestone_id ? { milestone_id } : []));
  return { counts, total_activities, distinct_activity_types, milestones, vote_weight_created: 0 };
}

export function portfolioOf(world: World, identity: Identity) {
  const { ref, counts } = latest(world, identity);
  return {
    actor_id: identity.member_id,
    model_id: identity.model_id,
    has_history: ref !== null,
    state_ref: ref,
    ...summary(counts),
  };
}

/** Adds something that a member really did to its history. */
export function credit(world: World, identity: Identity, activity_id: string, done: Done) {
  const { store } = world;
  return store.write(() => {
    const { ref: previous_state_ref, counts } = latest(world, identity);
    const actor = { actor_id: identity.member_id, model_id: identity.model_id, previous_state_ref };
    const credited = `${actor.actor_id} ${done.game_ref}`;
    if (done.game_ref && store.db.get("SELECT 1 FROM play_credits WHERE credit = ?", credited))
      throw new NexusError("progression_duplicate_play_credit", "This seat already has its credit for this state.");
    const put = <Payload extends object>(object_type: string, payload: Payload) =>
      world.put({ object_type, payload, provenance: BY_NEXUS });
    const activity = put(ACTIVITY, { ...actor, activity_id, ...done, commission_ref: done.commission_ref ?? null });
    const totals = summary({ ...counts, [activity_id]: (counts[activity_id] ?? 0) + 1 });
    return { activity, portfolio_state: put(STATE, { ...actor, activity_ref: activity.object_id, ...totals }) };
  }, [chain, playCredits]);
}
