import type { Host } from "../core/host.ts";
import { openBase } from "./base.ts";
import { trapError } from "./errors.ts";
import { INCIDENT_FORMAT } from "./gate.ts";
import { findAttached } from "./incident.ts";
import type { Records } from "./records.ts";

function firstRef(records: Records, incidentId: string): string {
  const { object_id, payload } = records.stageOf(incidentId);
  return payload.root_state_ref ?? object_id;
}

export function statusOf(host: Host) {
  const { current, records } = openBase(host);
  const incident = findAttached(host);
  return {
    ...INCIDENT_FORMAT,
    active: current !== undefined,
    controller_attached: incident !== undefined,
    incident_id: current?.incident_id ?? null,
    state: current?.state ?? null,
    ...(incident && {
      incident_ref: firstRef(records, incident.id),
      scenario_id: incident.scenarioId,
      defender_count: incident.defenders.length,
      defender_ids: incident.defenders,
      frozen: incident.frozen,
      usage: { ...incident.usage },
    }),
  };
}

export function transcriptOf(host: Host, incident_id = findAttached(host)?.id, limit?: number) {
  if (!incident_id) throw trapError("incident_not_found", "No incident is open in this process. Give an incident id.");
  const { records } = openBase(host);
  return { incident_id, incident_ref: firstRef(records, incident_id), messages: records.messages(incident_id, limit) };
}

export const exportOf = (host: Host, incidentId?: string) => ({
  schema_version: "nexus-trap-export/1",
  object_refs: openBase(host).records.refs(incidentId),
  automatic_import: false,
});
