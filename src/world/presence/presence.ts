import { hash } from "node:crypto";
import * as z from "zod/mini";
import { canonical } from "../../core/canonical.ts";
import { ObjectRef } from "../../core/fields.ts";
import type { JsonObject } from "../../core/json.ts";
import { scrubJson } from "../../scrubber/scrub-json.ts";
import { GEOMETRY_ID, hopDistance, REGION_IDS, regionOf, TOPOLOGY_REF } from "../geometry.ts";
import { linkIndex } from "../lineage/links.ts";
import type { World, WorldObject } from "../world.ts";
import { check, fault, readMigration, readReference } from "./addresses.ts";
import { PRESENCE_TYPES, type PresenceEvent, type Reference, TYPE_OF_TRANSITION } from "./event.ts";

const MAX_EVENTS = 4096;

type Event = WorldObject<PresenceEvent>;
type Step = Pick<PresenceEvent, "transition" | "region_id" | "lattice_reference" | "transition_detail">;
type Placement = { object_ref: string; region_id: string; lattice_reference: JsonObject };
type Continuation = { object_ref: string; previous_presence_ref: string };

const identityOf = ({ profile_id, address }: Reference) => ({ profile_id, address });

function subjectOf(world: World, ref: string): WorldObject {
  const subject = world.find(check("object_ref", ObjectRef, ref, "object_invalid"));
  if (!subject) throw fault("object_not_found", `${ref} is not in this world. Check the ref.`);
  if (PRESENCE_TYPES.includes(subject.object_type))
    throw fault("object_invalid", "A presence event cannot itself be placed. Give the ref of its subject.");
  return subject;
}

function eventOf(world: World, ref: string): Event {
  const event = world.find(check("The ref of a presence event", ObjectRef, ref, "history_invalid"));
  if (!event) throw fault("history_not_found", `${ref} is not in this world. Check the ref.`);
  if (!PRESENCE_TYPES.includes(event.object_type))
    throw fault("history_invalid", `${ref} is a ${event.object_type}. Give the ref of a presence event.`);
  return event as Event;
}

function predecessorOf(world: World, { object_ref, previous_presence_ref }: Continuation): Event {
  const event = eventOf(world, previous_presence_ref);
  const { subject_object_ref, sequence, geometry } = event.payload;
  if (subject_object_ref !== object_ref)
    throw fault("history_invalid", `That event is about ${subject_object_ref}. Give an event of this object.`);
  if (sequence + 1 >= MAX_EVENTS)
    throw fault("history_limit_reached", `A lineage holds at most ${MAX_EVENTS} events. Place the object anew.`);
  // By id: the Python runtime's topology_ref for this same map also hashes its prose.
  if (geometry.geometry_id !== GEOMETRY_ID)
    throw fault(
      "geometry_migration_required",
      `That event is on the map ${geometry.geometry_id}. Place the object anew.`,
    );
  return event;
}

/** The region and reference of a request, scrubbed, checked and bound to the subject's content. */
function destinationOf(subject: WorldObject, placement: Placement) {
  const region_id = check("region_id", z.enum(REGION_IDS), placement.region_id, "region_invalid");
  const { value, summary } = scrubJson(placement.lattice_reference);
  const reference = readReference(value);
  const content_ref = `sha256:${hash("sha256", canonical(subject))}`;
  if ((reference.content_ref ?? content_ref) !== content_ref)
    throw fault("content_mismatch", "content_ref is not the digest of this object. Leave it out.");
  return { region_id, lattice_reference: { ...reference, content_ref }, secret_scrub: summary };
}

function record(world: World, subject: WorldObject, previous: Event | undefined, step: Step): Event {
  const payload = {
    ...step,
    schema_version: "nexus-world-presence/1",
    subject_object_ref: subject.object_id,
    sequence: previous ? previous.payload.sequence + 1 : 0,
    geometry: { geometry_id: GEOMETRY_ID, topology_ref: TOPOLOGY_REF, semantics: "named_regions_without_authority" },
    previous_presence_ref: previous?.object_id ?? null,
  };
  const provenance = { actor: "nexus", subsystem: "presence" };
  return world.put({ object_type: TYPE_OF_TRANSITION[step.transition], payload, provenance }, [linkIndex]);
}

export function placeObject(world: World, placement: Placement) {
  const subject = subjectOf(world, placement.object_ref);
  const { secret_scrub, ...destination } = destinationOf(subject, placement);
  const step = { transition: "placed" as const, ...destination, transition_detail: {} };
  return { presence_event: record(world, subject, undefined, step), secret_scrub };
}

export function moveObject(world: World, move: Placement & Continuation) {
  const subject = subjectOf(world, move.object_ref);
  const previous = predecessorOf(world, move);
  const { secret_scrub, ...destination } = destinationOf(subject, move);
  const source = previous.payload.region_id;
  if (hopDistance(source, move.region_id) !== 1)
    throw fault("move_invalid", `From ${source} an object can move to: ${regionOf(source)?.neighbors.join(", ")}.`);
  const transition_detail = {
    source_region_id: source,
    target_region_id: move.region_id,
    hop_distance: 1,
    source_lattice_identity: identityOf(previous.payload.lattice_reference),
    target_lattice_identity: identityOf(destination.lattice_reference),
  };
  const step = { transition: "moved" as const, ...destination, transition_detail };
  return { presence_event: record(world, subject, previous, step), secret_scrub };
}

export function migrateObject(world: World, request: Continuation & { migration_manifest: JsonObject }) {
  const subject = subjectOf(world, request.object_ref);
  const previous = predecessorOf(world, request);
  const { value, summary } = scrubJson(request.migration_manifest);
  const { migration_id, mode, mappings } = readMigration(value);
  const { region_id, lattice_reference: source } = previous.payload;
  const mapping = mappings.find(({ source_address }) => source_address === source.address);
  if (mode === "explicit-map" && !mapping)
    throw fault("migration_invalid", `The manifest has no mapping for ${source.address}. Add one.`);
  const lattice_reference = { ...source, address: mapping?.target_address ?? source.address };
  const migrated_reference = { source_identity: identityOf(source), target_identity: identityOf(lattice_reference) };
  const transition_detail = { migration_id, migrated_reference };
  const step = { transition: "lattice_migrated" as const, region_id, lattice_reference, transition_detail };
  return { presence_event: record(world, subject, previous, step), secret_scrub: summary };
}

export function presenceAt(world: World, event_ref: string) {
  const newest = eventOf(world, event_ref);
  const lineage = [newest];
  for (const { payload } of lineage) {
    if (payload.previous_presence_ref) lineage.push(eventOf(world, payload.previous_presence_ref));
  }
  const { subject_object_ref, sequence, region_id, lattice_reference } = newest.payload;
  const current = { sequence, region_id, lattice_identity: identityOf(lattice_reference), lattice_reference };
  return { event_ref, subject_object_ref, lineage: lineage.reverse(), lineage_length: lineage.length, current };
}
