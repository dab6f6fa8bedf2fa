import type { JsonObject } from "../core/json.ts";
import { ref } from "../core/ref.ts";
import { Member } from "../models/member.ts";
import type { Mode } from "../world/built-in-modes.ts";
import { GEOMETRY_ID, type Region, regionOf, TOPOLOGY_REF } from "../world/geometry.ts";
import { BY_NEXUS, BY_OPERATOR, type Draft, objectRef } from "../world/world.ts";
import type { Admitted } from "./admission.ts";
import { type Frozen, type QuestionPayload, type RosterEntry, SESSION } from "./session.ts";

interface Inputs extends Pick<Frozen, "kind" | "options" | "procedure"> {
  question: QuestionPayload;
  evidenceRefs: string[];
  evidenceState: string;
  mode: Mode;
  admitted: Admitted[];
}

function rosterEntry({ seat, failsafeStateRef }: Admitted): RosterEntry {
  const fields = Object.entries(seat.member);
  const identity = Object.fromEntries(fields.filter(([field]) => field in Member.shape)) as Member;
  const settings = Object.fromEntries(fields.filter(([field]) => !(field in Member.shape))) as JsonObject;
  return {
    ...identity,
    actor_metadata: { actor_kind: seat.kind, remote: seat.remote, ...(seat.kind !== "model" && { settings }) },
    failsafe_state_ref: failsafeStateRef,
  };
}

export function sessionIdOf(frozen: Frozen): string {
  const { question_ref, evidence_snapshot_ref, world_presence_ref, world_mode, roster, kind, options, procedure } =
    frozen;
  return ref(SESSION, {
    question_ref,
    evidence_snapshot_ref,
    world_presence_ref,
    world_mode,
    roster,
    kind,
    options,
    procedure,
  });
}

/** Fixes a run's inputs. The drafts are stored with the session, so a run that fails leaves nothing half done. */
export function freeze({ question, evidenceRefs, evidenceState, mode, admitted, ...rules }: Inputs): {
  frozen: Frozen;
  drafts: Draft[];
} {
  const region = regionOf(mode.region_id) as Region;
  const roster = admitted.map(rosterEntry);
  const asked: Draft = { object_type: "question", payload: question, provenance: BY_OPERATOR };
  const question_ref = objectRef(asked);
  const snapshot: Draft = {
    object_type: "evidence_snapshot",
    payload: { question_ref, included_object_refs: evidenceRefs, evidence_state: evidenceState },
    provenance: BY_NEXUS,
  };
  const presence: Draft = {
    object_type: "world_presence",
    payload: {
      mode_id: mode.mode_id,
      region_id: region.region_id,
      coordinates: [region.x, region.y],
      member_ids: roster.map(({ member_id }) => member_id),
      question_ref,
      geometry_id: GEOMETRY_ID,
      geometry_topology_ref: TOPOLOGY_REF,
    },
    provenance: BY_NEXUS,
  };
  const refs = { question_ref, evidence_snapshot_ref: objectRef(snapshot), world_presence_ref: objectRef(presence) };
  return {
    frozen: { ...refs, world_mode: mode, geometry_region: region, roster, ...rules },
    drafts: [asked, snapshot, presence],
  };
}
