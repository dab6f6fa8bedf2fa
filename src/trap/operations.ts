import * as z from "zod/mini";
import { invalid } from "../core/errors.ts";
import { Amount, AnyObject, Text } from "../core/fields.ts";
import type { Host } from "../core/host.ts";
import { LIMITS } from "../core/limits.ts";
import { operation } from "../core/operation.ts";
import { Member } from "../models/member.ts";
import { Endpoint } from "../models/origins.ts";
import { isSecretShaped } from "../scrubber/scrub.ts";
import { openBase } from "./base.ts";
import { parseOrder } from "./commands/parse.ts";
import { plainText } from "./commands/plain-text.ts";
import { checkSender, notAuthorized, operatorRequired, runOrder } from "./commands/run.ts";
import { closeCommand, TranscriptLimit } from "./commands/table.ts";
import { trapError } from "./errors.ts";
import { mayOpenIncidents } from "./gate.ts";
import { attached, findAttached, Incident } from "./incident.ts";
import { checkSource, replay, submit, validate } from "./programs/challenge.ts";
import { holdUtilityVote } from "./programs/utility.ts";
import { SCENARIO_IDS } from "./scenarios.ts";
import { openSubject, SCRIPTED_MODEL, SUBJECT_ID } from "./subject.ts";
import { exportOf, statusOf, transcriptOf } from "./views.ts";

const OPERATOR_ID = "human_operator";
const MAX_REASON_CHARS = 256;

const Flag = z._default(z.boolean(), false);
const ByDefender = z.record(z.string(), z.string());
const AuthorityFields = {
  actor_id: Text,
  operator: Flag,
  approving_defender_ids: z._default(z.array(Text), []),
  minority_reports: z._default(ByDefender, {}),
};
const DefenderId = Member.shape.member_id.check(
  z.refine((id) => id !== SUBJECT_ID && id !== OPERATOR_ID && !isSecretShaped(id), "is reserved, or holds a secret"),
);
const StageFields = {
  scenario_id: z._default(z.enum(SCENARIO_IDS), "fake-datacenter"),
  endpoint: Endpoint(11434),
  timeout_seconds: z._default(Amount(0.001, 1800), 90),
};

function requireTerminal({ use }: Host): void {
  if (use(mayOpenIncidents)) return;
  throw trapError(
    "operator_required",
    "No request can start an incident. Use the TUI's trap room, or nexus trap demo.",
  );
}

/** The incident, for a defender, the operator or `also`. */
function challenged(host: Host, actor_id: string, also?: string): Incident {
  checkSender({ actor_id });
  const incident = attached(host);
  if (![...incident.defenders, OPERATOR_ID, also].includes(actor_id))
    throw notAuthorized(`Act as ${OPERATOR_ID} or as one of: ${incident.defenders.join(", ")}.`);
  incident.spend("commands");
  return incident;
}

export const open = operation({
  name: "trap.open",
  summary: "Open a synthetic incident. Only a terminal front may.",
  unlisted: true,
  input: z.strictObject({
    trigger_reason: z._default(
      z.enum(["synthetic_decoy_credential_fixture", "synthetic_hostile_actor_fixture", "operator_requested_trap_demo"]),
      "operator_requested_trap_demo",
    ),
    subject_model: z._default(Text, SCRIPTED_MODEL),
    defender_ids: z._default(z.array(DefenderId).check(z.minLength(1), z.maxLength(LIMITS.seats)), [
      "Alpha",
      "Beta",
      "Gamma",
    ]),
    ...StageFields,
  }),
  async run({ defender_ids, endpoint, timeout_seconds, ...opening }, context) {
    requireTerminal(context);
    if (new Set(defender_ids).size < defender_ids.length)
      throw invalid("Two defenders share an id. Give each its own.");
    const subject = await openSubject(context, { subject_model: opening.subject_model, endpoint, timeout_seconds });
    // This lets go of an incident that another process has just closed.
    findAttached(context);
    const { id } = new Incident(context, opening, defender_ids, subject);
    return { ...statusOf(context), incident_id: id };
  },
});

export const demo = operation({
  name: "trap.demo",
  summary: "Run one whole incident. Only a terminal front may.",
  unlisted: true,
  input: z.strictObject({
    subject_model: z._default(Member.shape.model_id, "qwen2.5:0.5b"),
    fake_subject: Flag,
    pull_missing: Flag,
    ...StageFields,
  }),
  async run(options, context) {
    requireTerminal(context);
    return (await import("./demo.ts")).runDemo(context, options);
  },
});

export const status = operation({
  name: "trap.status",
  summary: "Say whether an incident is open.",
  input: z.strictObject({}),
  run: (_, host) => statusOf(host),
});

export const inspect = operation({
  name: "trap.inspect",
  summary: "Read one Trap Base object.",
  input: z.strictObject({ object_ref: Text }),
  run: ({ object_ref }, host) => ({ object: openBase(host).records.get(object_ref) }),
});

export const transcript = operation({
  name: "trap.transcript",
  summary: "Read what was said in an incident.",
  input: z.strictObject({
    limit: TranscriptLimit,
    incident_id: z.optional(
      z.string().check(z.regex(/^incident-[0-9a-f]{64}$/, 'must be "incident-" and 64 hex digits')),
    ),
  }),
  codes: { limit: "trap_invalid_transcript_limit", incident_id: "trap_invalid_incident_id" },
  run: ({ incident_id, limit }, host) => transcriptOf(host, incident_id, limit),
});

export const exportRefs = operation({
  name: "trap.export",
  summary: "List every Trap Base object's ref.",
  input: z.strictObject({}),
  run: (_, host) => exportOf(host),
});

export const command = operation({
  name: "trap.command",
  summary: "Run a /trap command in the open incident.",
  input: z.strictObject({ command: z.union([Text, AnyObject]), ...AuthorityFields }),
  run: ({ command, ...authority }, context) => runOrder(context, parseOrder(command), authority),
});

export const challengeSubmit = operation({
  name: "trap.challenge.submit",
  summary: "Hand in a Trap program.",
  input: z.strictObject({ source: Text, actor_id: Text }),
  run({ source, actor_id }, host) {
    checkSource(source);
    return submit(challenged(host, actor_id, SUBJECT_ID), actor_id, source);
  },
});

export const challengeValidate = operation({
  name: "trap.challenge.validate",
  summary: "Load a submitted program and try it on the fixtures.",
  input: z.strictObject({ submission_ref: Text, actor_id: Text }),
  run: ({ submission_ref, actor_id }, host) => validate(challenged(host, actor_id), submission_ref),
});

export const challengeReplay = operation({
  name: "trap.replay",
  summary: "Run a validated program again and compare its results.",
  input: z.strictObject({ validation_ref: Text, actor_id: Text }),
  run: ({ validation_ref, actor_id }, host) => replay(challenged(host, actor_id), validation_ref),
});

export const challengeExecute = operation({
  name: "trap.challenge.execute",
  summary: "Replay a program and, given the defenders' ballots, hold the utility vote.",
  input: z.strictObject({
    validation_ref: Text,
    actor_id: Text,
    operator: Flag,
    ballots: z.optional(ByDefender),
    minority_reports: z.optional(ByDefender),
  }),
  run({ validation_ref, actor_id, operator, ballots, minority_reports }, host) {
    if (!ballots && minority_reports) throw invalid("minority_reports go with ballots. Send both, or neither.");
    if (!ballots) return replay(challenged(host, actor_id), validation_ref);
    if (!operator) throw operatorRequired();
    if (actor_id !== OPERATOR_ID) throw notAuthorized(`Only ${OPERATOR_ID} hands in ballots. Send that actor_id.`);
    checkSender({ actor_id, minority_reports });
    return holdUtilityVote(challenged(host, actor_id), validation_ref, ballots, minority_reports ?? {});
  },
});

export const close = operation({
  name: "trap.close",
  summary: "Close the incident. An emergency close works from any process.",
  input: z.strictObject({ ...AuthorityFields, emergency: Flag, reason: z._default(Text, "operator_requested") }),
  run({ emergency, reason, ...authority }, context) {
    plainText(reason, MAX_REASON_CHARS);
    if (!emergency) return runOrder(context, { name: "close", command: closeCommand(reason), fields: {} }, authority);
    if (!authority.operator) throw operatorRequired();
    checkSender(authority);
    const base = openBase(context);
    const { current } = base;
    if (!current) return { incident_id: null, state: null, close_ref: null, council_mutation_available: true };
    const own = findAttached(context);
    return own ? own.end(["OPERATOR_ABORTED"], reason) : base.end(current.incident_id, ["OPERATOR_ABORTED"], reason);
  },
});
