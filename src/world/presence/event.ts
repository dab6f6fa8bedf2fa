import type { JsonObject } from "../../core/json.ts";

export const TYPE_OF_TRANSITION = {
  placed: "world_presence_placement",
  moved: "world_presence_move",
  lattice_migrated: "world_presence_lattice_migration",
};

export const PRESENCE_TYPES = Object.values(TYPE_OF_TRANSITION);

export type Reference = {
  protocol: string;
  profile_id: string;
  address: string;
  authority: string;
  note?: string;
  content_ref?: string;
};

export type PresenceEvent = {
  schema_version: string;
  transition: keyof typeof TYPE_OF_TRANSITION;
  subject_object_ref: string;
  sequence: number;
  region_id: string;
  geometry: { geometry_id: string; topology_ref: string; semantics: string };
  lattice_reference: Reference;
  previous_presence_ref: string | null;
  transition_detail: JsonObject;
};
