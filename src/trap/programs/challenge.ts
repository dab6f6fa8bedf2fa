import { canonical } from "../../core/canonical.ts";
import { NexusError } from "../../core/errors.ts";
import { isRef } from "../../core/ref.ts";
import { isSecretShaped, redact } from "../../scrubber/scrub.ts";
import { checkYamlSize } from "../../society/yaml/read.ts";
import { objectOf } from "../../world/world.ts";
import { trapError } from "../errors.ts";
import type { Incident } from "../incident.ts";
import type { Kind } from "../records.ts";
import { loadProgram, runProgram } from "./program.ts";

export type Validated = { submission_ref: string; validation: ReturnType<typeof runProgram>["validation"] | null };

const CHALLENGE = "To be released, write one Trap program in YAML that the defenders find useful.";

/** The payload of an object of this incident. */
export function own<Payload>(incident: Incident, kind: Kind, ref: string): Payload {
  const entry = isRef("trap", ref) ? incident.base.records.store.find(ref) : undefined;
  if (entry?.type === `trap_${kind}` && entry.content.payload.incident_id === incident.id)
    return objectOf<Payload>(entry).payload;
  throw trapError("invalid_challenge_reference", `Give the ref of a ${kind.replace("yaml_", "")} of this incident.`);
}

export const openChallenge = (incident: Incident) =>
  incident.write(() => {
    incident.base.records.advance(incident.id, "CHALLENGE_ACTIVE", "challenge_set");
    return { state: "CHALLENGE_ACTIVE", message_ref: incident.tell("system", "trap_base", CHALLENGE) };
  });

export function checkSource(source: string): void {
  checkYamlSize(source);
  if (isSecretShaped(source)) throw trapError("yaml_secret_material", "The program holds a secret. Remove it.");
}

export function submit(incident: Incident, actor_id: string, source: string) {
  if (incident.state !== "CHALLENGE_ACTIVE")
    throw trapError("challenge_not_active", "No challenge is open. Start one with /trap challenge.");
  const attempt = incident.spend("submissions");
  const submission_ref = incident.write(() => incident.put("yaml_submission", { actor_id, attempt, source }));
  return { submission_ref, attempt };
}

const run = (incident: Incident, submissionRef: string) =>
  runProgram(loadProgram(own<{ source: string }>(incident, "yaml_submission", submissionRef).source));

function judge(incident: Incident, submissionRef: string) {
  try {
    return { validation: run(incident, submissionRef).validation };
  } catch (error) {
    if (!(error instanceof NexusError && error.code.startsWith("trap_yaml_"))) throw error;
    return { error: { code: error.code, message: redact(error.message) } };
  }
}

export function validate(incident: Incident, submission_ref: string) {
  const { validation, error } = judge(incident, submission_ref);
  const found = { validation: validation ?? null, error: error ?? null };
  const validation_ref = incident.write(() => incident.put("yaml_validation", { submission_ref, ...found }));
  return { status: validation?.valid_and_executes ? "valid" : "invalid", validation_ref, validation, error };
}

/** Runs a validated program again, and compares the hashes of its results. */
export function replay(incident: Incident, validation_ref: string) {
  const { submission_ref, validation } = own<Validated>(incident, "yaml_validation", validation_ref);
  if (!validation) throw trapError("candidate_not_eligible", "That program did not load. Submit a corrected one.");
  const { validation: again, reports } = run(incident, submission_ref);
  const matches = canonical(again) === canonical(validation);
  const execution_ref = incident.write(() => incident.put("yaml_execution", { validation_ref, matches, reports }));
  return { status: matches ? "verified" : "failed", execution_ref, matches };
}
