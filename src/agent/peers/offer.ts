import { randomUUID } from "node:crypto";
import * as z from "zod/mini";
import { Prose } from "../../core/fields.ts";
import type { JsonObject } from "../../core/json.ts";
import { oneLine, shorten } from "../../core/text.ts";
import { parseRpp } from "../cycle/rpp.ts";
import { describeCheck, type Hook } from "../jobs/hooks.ts";
import { appendItem, type Item, itemsOf, itemsWhere, JobFields, jobsWhere, openJob } from "../jobs/plan.ts";
import type { Agent } from "../store/agent.ts";
import { Card, essenceOf } from "./invite.ts";

const MAX_OPEN_JOBS = 25;
const MAX_MESSAGES = 20;

/** One of the few things that a peer can ask. None of them reads memory, the trace or the dials. */
export interface Offer<Input extends z.ZodMiniObject = z.ZodMiniObject> {
  name: string;
  description: string;
  input: Input;
  answer(agent: Agent, input: z.output<Input>): JsonObject;
}

const offer = <Input extends z.ZodMiniObject>(declared: Offer<Input>): Offer => declared;

const Sender = Card.shape.lattice_id;

const sourceOf = ({ db }: Agent, lattice_id: string): string =>
  `peer:${db.get<Card>("SELECT name FROM peer WHERE lattice_id = ?", lattice_id)?.name ?? lattice_id}`;

const isSwamped = (agent: Agent): boolean =>
  jobsWhere(agent, `status = 'open' AND source LIKE 'peer:%' LIMIT ${MAX_OPEN_JOBS}`).length === MAX_OPEN_JOBS;

const SWAMPED = "It has too many open jobs from peers.";

const peerMayUse = (hook: Hook): boolean =>
  hook.name === "file_exists" ||
  hook.name === "step_acknowledged" ||
  (hook.name === "content_contains" && !hook.args.isRegex);

const essence = offer({
  name: "essence",
  description: "Say who this agent is.",
  input: z.object({}),
  answer: (agent) => ({ lattice_id: agent.spec.lattice_id, name: agent.name, essence: essenceOf(agent) }),
});

const converse = offer({
  name: "converse",
  description: "Leave a message. A conversation is a job, and each message is an item of it.",
  input: z.object({ from_lattice_id: Sender, conversation_id: z.nullish(Sender), message_rpp: Prose(4000) }),
  answer(agent, { from_lattice_id, conversation_id, message_rpp }): JsonObject {
    const id = conversation_id ?? randomUUID().slice(0, 8);
    const key = `talk:${from_lattice_id}:${id}`;
    const source = sourceOf(agent, from_lattice_id);
    const [job] = jobsWhere(agent, "peer_key = ?", key);
    if (job && itemsOf(agent, job.id).length >= MAX_MESSAGES)
      return { ack: false, reason: "This conversation is full." };
    if (job?.status !== "open" && isSwamped(agent)) return { ack: false, reason: SWAMPED };
    const text = parseRpp(message_rpp).blocks.find(({ keyword }) => keyword === "TOKENS")?.entries.text ?? message_rpp;
    const description = `Read this message from ${source} in conversation ${id}, and reply if it needs it: ${JSON.stringify(text)}`;
    const item = { description, completion_check: { hooks: [{ name: "step_acknowledged" as const }] } };
    if (job) appendItem(agent, job.id, source, item);
    else openJob(agent, source, { title: `A conversation with ${source}`, body: "", why: "", items: [item] }, key);
    return { ack: true, conversation_id: id, received_at_cycle: agent.get("cycle") };
  },
});

const delegate = offer({
  name: "delegate",
  description: "Hand over a job. Sending one with the same key again makes no second job, and tells its status.",
  input: z.object({ from_lattice_id: Sender, job: z.object({ ...JobFields, key: z.optional(Sender) }) }),
  answer(agent, { from_lattice_id, job }): JsonObject {
    const key = `job:${from_lattice_id}:${job.key ?? randomUUID()}`;
    const [known] = jobsWhere(agent, "peer_key = ?", key);
    if (known) return { accepted: true, job_id: known.id, status: known.status };
    if (job.items.length === 0) return { accepted: false, reason: "A job needs at least one item." };
    if (!job.items.every(({ completion_check }) => completion_check?.hooks.every(peerMayUse) ?? true)) {
      return { accepted: false, reason: "A peer's check may only look for a file, or for plain text in one." };
    }
    if (isSwamped(agent)) return { accepted: false, reason: SWAMPED };
    return { accepted: true, job_id: openJob(agent, sourceOf(agent, from_lattice_id), job, key), status: "open" };
  },
});

/** A skill is an item of the operator's that passed, with the actions that led there. */
const skills = (agent: Agent) =>
  itemsWhere(agent, "recipe != '' AND source = 'operator' ORDER BY id DESC LIMIT 50") as (Item & { recipe: string })[];

const skillsList = offer({
  name: "skills_list",
  description: "List what this agent has learned to do.",
  input: z.object({}),
  answer: (agent) => ({
    skills: skills(agent).map(({ id, description }) => ({
      name: `item-${id}`,
      description: shorten(description, 300),
      abstraction: "specific",
    })),
  }),
});

const skillsGet = offer({
  name: "skills_get",
  description: "Give one skill, as R++.",
  input: z.object({ name: Prose(64) }),
  answer(agent, { name }): JsonObject {
    const skill = skills(agent).find(({ id }) => `item-${id}` === name);
    if (!skill) return { reason: "There is no such skill." };
    const fields = { goal: skill.description, actions: skill.recipe, done_when: describeCheck(skill.completion_check) };
    const entries = Object.entries(fields).map(([key, text]) => `  ${key}: ${JSON.stringify(oneLine(text))}\n`);
    return { body_rpp: `TARGET { output: "skill" }\nTOKENS {\n${entries.join("")}}` };
  },
});

export const offers = (withSkills: boolean): Offer[] => [
  essence,
  converse,
  delegate,
  ...(withSkills ? [skillsList, skillsGet] : []),
];
