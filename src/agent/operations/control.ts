import * as z from "zod/mini";
import { NexusError } from "../../core/errors.ts";
import { Text } from "../../core/fields.ts";
import { tryLock, withLock } from "../../store/lock.ts";
import { probeOf, seatNamed } from "../cycle/equipment.ts";
import { findDrift, replaceFindings } from "../drift.ts";
import { decay } from "../memory/decay.ts";
import { sweepIndexes } from "../memory/subconscious.ts";
import { DialChanges, Id } from "../spec.ts";
import { summaryOf } from "../status.ts";
import type { Agent } from "../store/agent.ts";
import { agentOperation, Why } from "./declare.ts";

/** Whoever asks for an agent's status holds its lock for an instant. */
const LOCK_GRACE_MS = 500;

async function holding<Result>(agent: Agent, work: () => Promise<Result>): Promise<Result> {
  let held = false;
  try {
    return await withLock(agent.files.lock, AbortSignal.timeout(LOCK_GRACE_MS), () => {
      held = true;
      return work();
    });
  } catch (error) {
    if (held || (error as Error).name !== "AbortError") throw error;
    throw new NexusError(
      "agent_running",
      `${agent.name} is running already. "nexus agent stop ${agent.name}" ends that run.`,
    );
  }
}

export const run = agentOperation({
  name: "agent.run",
  summary: "Run an agent until it is stopped or the call is cancelled. With a bound, it also ends when it would sleep.",
  input: {
    cycles: z.optional(Id),
    until_done: z._default(z.boolean(), false),
    resident: z
      ._default(z.boolean(), false)
      .check(z.describe("Mark it to be run again after a restart, until it is stopped")),
  },
  writes: true,
  run: (agent, { cycles, until_done, resident }, context) =>
    holding(agent, async () => {
      const { Run } = await import("../run.ts");
      const { collaboration } = agent.spec;
      const loop = new Run(context, agent, { cycles, until_done });
      if (resident) agent.set("resident", true);
      const close =
        collaboration && (await (await import("../peers/server.ts")).servePeers(context, agent, collaboration));
      const ended = await loop.toEnd().finally(() => close?.());
      return { ended, cycles: loop.cycles, detail: loop.detail };
    }).then((result) => ({ ...result, agent: summaryOf(agent) })),
});

// It is not marked as writing, so that an agent can be stopped even while the world is locked.
export const lifecycle = agentOperation({
  name: "agent.lifecycle",
  summary: "Pause, resume or stop an agent, in whichever process it runs. The cycle under way finishes first.",
  input: { action: z.enum(["pause", "resume", "stop"]) },
  run(agent, { action }) {
    agent.write(() => {
      agent.set("paused", action === "pause");
      if (action === "stop") {
        agent.set("stops", agent.get("stops") + 1);
        agent.set("resident", false);
      }
      agent.log({ kind: "operator", action: "lifecycle", detail: action });
    });
    return { agent: summaryOf(agent) };
  },
});

export const dials = agentOperation({
  name: "agent.dials",
  summary: "Change an agent's dials, or its seat. The next cycle obeys.",
  input: { dials: z._default(DialChanges, {}), seat: z.optional(Text), why: Why },
  writes: true,
  async run(agent, { dials, seat, why }, context) {
    if (seat) await seatNamed(context, seat);
    return agent.write(() => {
      const { spec } = agent;
      const changed = { ...spec, seat: seat ?? spec.seat, dials: { ...spec.dials, ...dials } };
      const changes = Object.entries({ ...dials, ...(seat && { seat }) }).map(([dial, value]) => `${dial}=${value}`);
      agent.set("spec", changed);
      if (seat) agent.set("resume_at_ms", 0);
      if (changes.length > 0) agent.log({ kind: "operator", action: "dial_adjusted", detail: changes.join(" "), why });
      return { dials: changed.dials, seat: changed.seat };
    });
  },
});

export const review = agentOperation({
  name: "agent.review",
  summary: "Run the slow clock once: let memories decay, and look for drift.",
  input: {},
  writes: true,
  async run(agent, _, context) {
    const release = tryLock(agent.files.clockLock);
    if (!release) return { reviewed: false, forgotten: 0, promoted: 0, findings: [] };
    try {
      const findings = await findDrift(agent, probeOf(context, agent));
      return agent.write(() => {
        const counts = decay(agent);
        sweepIndexes(agent);
        replaceFindings(agent, findings);
        agent.set("reviewed", agent.get("cycle"));
        agent.log({ kind: "subconscious", rule: "review", ...counts, findings: findings.length, pid: process.pid });
        return { reviewed: true, ...counts, findings };
      });
    } finally {
      release();
    }
  },
});
