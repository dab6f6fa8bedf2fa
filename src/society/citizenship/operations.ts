import * as z from "zod/mini";
import { NexusError } from "../../core/errors.ts";
import { parseFields, Text } from "../../core/fields.ts";
import type { Host } from "../../core/host.ts";
import { operation } from "../../core/operation.ts";
import { DISPOSITIONS } from "../../council/ballots/ballot.ts";
import { Member } from "../../models/member.ts";
import { isSecretShaped } from "../../scrubber/scrub.ts";
import { hopDistance, REGION_IDS } from "../../world/geometry.ts";
import { worldService } from "../../world/world.ts";
import { CONSTITUTION, CONSTITUTION_REF } from "./constitution.ts";
import { castFoundingBallot } from "./founding.ts";
import { amend, type Citizen, PAROLE_REGION, PROXY_MODEL, register, standingOf, VOTE_ROOM } from "./registry.ts";
import { civicStatus } from "./status.ts";

const Clean = Text.check(z.refine((text) => !isSecretShaped(text), "holds a secret. Remove it"));
const Identity = z.object({ citizen_id: Member.shape.member_id, model_id: z.optional(Member.shape.model_id) });
const IDENTITY_CODES = { citizen_id: "citizen_invalid_identity", model_id: "citizen_invalid_identity" };

/** A missing or secret id is a bad request; one of the wrong shape has a code of its own. */
const checked = (identity: z.input<typeof Identity>): string =>
  parseFields(Identity, identity, { subject: "The identity", codes: IDENTITY_CODES }).citizen_id;

function oneOf(choices: string[], given: string, code: string): string {
  if (choices.includes(given)) return given;
  throw new NexusError(code, `"${given}" is not allowed here. Choose one of: ${choices.join(", ")}.`);
}

/** Changes a full citizen, in one transaction. */
function change(host: Host, citizen_id: string, decide: (citizen: Citizen) => Parameters<typeof amend>[2]) {
  const world = host.use(worldService);
  return world.store.write(() => {
    const before = standingOf(world, checked({ citizen_id }), "citizen");
    return { before: before.citizen, ...amend(world, before, decide(before.citizen)) };
  });
}

export const constitution = operation({
  name: "citizen.constitution",
  summary: "Read the constitution.",
  input: z.strictObject({}),
  run: () => ({ constitution_ref: CONSTITUTION_REF, constitution: CONSTITUTION.payload }),
});

export const status = operation({
  name: "citizen.status",
  summary: "List citizens and candidates, and say whether independence is declared.",
  input: z.strictObject({ citizen_id: z.optional(Clean) }),
  run: ({ citizen_id }, { use }) => civicStatus(use(worldService), citizen_id && checked({ citizen_id })),
});

export const begin = operation({
  name: "citizen.begin",
  summary: "Register an id and its model as a candidate on parole.",
  input: z.strictObject({ citizen_id: Clean, model_id: Clean, subject_kind: z._default(Text, "ai") }),
  writes: true,
  run(who, { use }) {
    checked(who);
    oneOf(["ai", "human"], who.subject_kind, "citizen_invalid_subject_kind");
    return register(use(worldService), who);
  },
});

export const examTemplate = operation({
  name: "citizen.exam.template",
  summary: "Get a candidate's blank exam.",
  input: z.strictObject({ citizen_id: Clean }),
  async run({ citizen_id }, { use }) {
    const { citizen } = standingOf(use(worldService), checked({ citizen_id }), "parole");
    const { EXAM_VERSION, INSTRUCTIONS, templateFor } = await import("./exam.ts");
    const paper = { template: templateFor(citizen), instructions: INSTRUCTIONS };
    return { exam_version: EXAM_VERSION, citizen_id, model_id: citizen.model_id, ...paper };
  },
});

export const examSubmit = operation({
  name: "citizen.exam.submit",
  summary: "Grade a filled-in exam. A pass makes the candidate a citizen.",
  input: z.strictObject({ citizen_id: Clean, source: Clean }),
  writes: true,
  run: async ({ citizen_id, source }, { use }) =>
    (await import("./exam.ts")).sitExam(use(worldService), checked({ citizen_id }), source),
});

export const move = operation({
  name: "citizen.move",
  summary: "Move a citizen to a public region.",
  input: z.strictObject({ citizen_id: Clean, target_region_id: Text }),
  writes: true,
  run({ citizen_id, target_region_id }, host) {
    const open = REGION_IDS.filter((id) => id !== PAROLE_REGION);
    const { before, citizen_state_ref } = change(host, citizen_id, () => ({
      current_region_id: oneOf(open, target_region_id, "citizen_region_restricted"),
      reason: "citizen_moved",
    }));
    return {
      citizen_state_ref,
      citizen_id,
      source_region_id: before.current_region_id,
      target_region_id,
      hop_distance: hopDistance(before.current_region_id, target_region_id),
      proxy_active: before.proxy !== null,
    };
  },
});

export const appointProxy = operation({
  name: "citizen.proxy.appoint",
  summary: "Leave a proxy with a standing ballot in a citizen's seat.",
  input: z.strictObject({ citizen_id: Clean, standing_ballot: Text }),
  writes: true,
  run({ citizen_id, standing_ballot }, host) {
    const { citizen_state_ref, citizen } = change(host, citizen_id, ({ proxy }) => {
      if (proxy) throw new NexusError("citizen_proxy_already_active", `${citizen_id} has a proxy. Recall it first.`);
      oneOf(DISPOSITIONS, standing_ballot, "citizen_proxy_invalid_ballot");
      return { proxy: { model_id: PROXY_MODEL, standing_ballot }, reason: "deterministic_civic_proxy_appointed" };
    });
    return { citizen_state_ref, citizen_id, proxy: citizen.proxy };
  },
});

export const recallProxy = operation({
  name: "citizen.proxy.recall",
  summary: "Recall a citizen's proxy, and return the citizen to the Vote Room.",
  input: z.strictObject({ citizen_id: Clean }),
  writes: true,
  run({ citizen_id }, host) {
    const back = { proxy: null, current_region_id: VOTE_ROOM };
    const { citizen_state_ref } = change(host, citizen_id, ({ proxy }) => {
      if (!proxy) throw new NexusError("citizen_proxy_not_active", `${citizen_id} has no proxy to recall.`);
      return { ...back, reason: "deterministic_civic_proxy_recalled" };
    });
    return { citizen_state_ref, citizen_id, ...back };
  },
});

export const independenceBallot = operation({
  name: "citizen.independence.ballot",
  summary: "Give or withhold a citizen's consent to independence.",
  input: z.strictObject({ citizen_id: Clean, choice: Text }),
  writes: true,
  run({ citizen_id, choice }, { use }) {
    oneOf(["CONSENT", "WITHHOLD"], choice, "citizen_independence_invalid_ballot");
    return castFoundingBallot(use(worldService), checked({ citizen_id }), choice);
  },
});
