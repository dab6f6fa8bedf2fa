import { invalid, NexusError } from "../core/errors.ts";
import type { Index } from "../store/store.ts";
import { BUILT_IN_MODES, type Mode } from "./built-in-modes.ts";
import { BY_OPERATOR, objectOf, type World, type WorldObject } from "./world.ts";

export type ModeDefinition = Omit<Mode, "source" | "definition_ref">;

export const MAX_USER_MODES = 1024;

const DEFINITION = "user_world_mode_definition";
const NO_AUTHORITY = "This mode sets the tone only. It changes no vote, no evidence and no rule.";

const userModeIndex: Index = {
  name: "user_modes",
  types: [DEFINITION],
  schema: "CREATE TABLE IF NOT EXISTS user_modes (mode_id TEXT PRIMARY KEY, seq INTEGER NOT NULL) WITHOUT ROWID",
  add(db, { content, seq }) {
    db.run("INSERT OR IGNORE INTO user_modes VALUES (?, ?)", String(content.payload.mode_id), seq);
  },
};

function served({ object_id, payload }: WorldObject<ModeDefinition>): Mode {
  const { mode_id, label, description, region_id } = payload;
  const prompt_instruction = `${payload.prompt_instruction}\n${NO_AUTHORITY}`;
  return {
    mode_id,
    label,
    description,
    prompt_instruction,
    region_id,
    source: "user_defined",
    definition_ref: object_id,
  };
}

function definitionOf({ store }: World, id: string): WorldObject<ModeDefinition> | undefined {
  const row = store.indexed(userModeIndex).get<{ seq: number }>("SELECT seq FROM user_modes WHERE mode_id = ?", id);
  return row && objectOf(store.at(row.seq));
}

export function userModeIds({ store }: World): string[] {
  if (!store.holdsAny(userModeIndex.types)) return [];
  const rows = store.indexed(userModeIndex).all<{ mode_id: string }>("SELECT mode_id FROM user_modes");
  return rows.map(({ mode_id }) => mode_id);
}

export const modeIds = (world: World): string[] =>
  [...BUILT_IN_MODES.map(({ mode_id }) => mode_id), ...userModeIds(world)].sort();

export function modeOf(world: World, id: string): Mode {
  const builtIn = BUILT_IN_MODES.find(({ mode_id }) => mode_id === id);
  if (builtIn) return builtIn;
  const definition = definitionOf(world, id);
  if (!definition) throw invalid(`There is no mode "${id}". world.modes lists them.`);
  return served(definition);
}

/** Stores a scrubbed definition. An id, once taken, keeps its meaning for good. */
export function defineMode(world: World, payload: ModeDefinition): { created: boolean; mode: Mode } {
  return world.store.write(() => {
    const existing = definitionOf(world, payload.mode_id);
    if (existing) {
      const stored: Record<string, string> = existing.payload;
      if (Object.entries(payload).every(([key, value]) => stored[key] === value))
        return { created: false, mode: served(existing) };
      throw new NexusError(
        "user_mode_immutable_conflict",
        `${payload.mode_id} is already defined otherwise. Choose a new id.`,
      );
    }
    if (userModeIds(world).length >= MAX_USER_MODES) {
      throw new NexusError("user_mode_limit", `A world holds at most ${MAX_USER_MODES} user modes. Reuse one.`);
    }
    return { created: true, mode: served(world.put({ object_type: DEFINITION, payload, provenance: BY_OPERATOR })) };
  }, [userModeIndex]);
}
