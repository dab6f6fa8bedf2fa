import { randomBytes } from "node:crypto";
import type { Context } from "../core/operation.ts";
import type { Document } from "../evidence/document.ts";
import { ABSTAIN, type Excerpt, type Task } from "../models/task.ts";
import { addUsage } from "../models/usage.ts";
import { worldService } from "../world/world.ts";
import {
  type Ballot,
  ballotSchema,
  type CastBallot,
  commitmentOf,
  type Form,
  type SealedBallot,
} from "./ballots/ballot.ts";
import { groupAnswers } from "./ballots/group-answers.ts";
import { readBallot } from "./ballots/read.ts";
import type { Chair } from "./chair.ts";
import { probeAndSettle, settle } from "./failsafe/probe.ts";
import { type FailsafeReport, RELIEF_ADAPTER, recordState } from "./failsafe/state.ts";
import { type Guard, type Guarded, guarded, guardsFor, WITHHELD } from "./guards/guards.ts";
import type { Panel } from "./panel.ts";
import { ballotPrompt, type PHASES, paragraphs, phasePrompt } from "./prompts.ts";
import type { GuardEvent, Submission } from "./session.ts";

/** What a Council is asked, scrubbed. */
export interface Matter {
  sessionId: string;
  modeId: string;
  question: string;
  form: Form;
  documents: Document[];
  /** The part of the documents that every seat is shown. */
  evidence: Excerpt[];
}

const CONTAINED = "[This seat is contained by the Failsafe.]";

/** The steps that procedures are made of: a phase and a ballot, each under the guards and the Failsafe. */
export class Sitting {
  readonly matter: Matter;
  readonly panel: Panel;
  readonly phases: Record<string, Submission[]> = {};
  readonly ballots: SealedBallot[][] = [];
  readonly notAsked: string[] = [];
  readonly context: Context;
  readonly #guardEvents: GuardEvent[] = [];
  readonly #failsafeOutcomes: FailsafeReport["outcomes"] = [];

  constructor(context: Context, panel: Panel, matter: Matter) {
    this.context = context;
    this.panel = panel;
    this.matter = matter;
  }

  /** In roster order within each phase, whichever seat answered first. */
  get guardEvents(): GuardEvent[] {
    const phases = [...Object.keys(this.phases), "BALLOT"];
    return phases.flatMap((phase) => this.#inRosterOrder(this.#guardEvents.filter((event) => event.phase === phase)));
  }

  get failsafe(): Omit<FailsafeReport, "preexisting_replacements"> {
    const contained_at_ballot = this.panel.chairs.filter((chair) => this.#isContained(chair)).map(({ id }) => id);
    return { outcomes: this.#inRosterOrder(this.#failsafeOutcomes), contained_at_ballot };
  }

  async phase(phase: keyof typeof PHASES): Promise<Submission[]> {
    const { question, evidence } = this.matter;
    const submissions = await this.panel.round(phase, async (chair): Promise<Submission> => {
      const member_id = chair.id;
      if (this.#isContained(chair)) {
        this.#guardEvents.push({ member_id, phase, event: "failsafe_contained" });
        return { member_id, phase, content: CONTAINED, guard_events: ["failsafe_contained"] };
      }
      const speak = (prompt: string, attempt: string): Promise<string> =>
        chair.speak({ prompt, phase, attempt, task: { type: "phase", phase, attempt, question, evidence } });
      const first = await speak(phasePrompt(phase), "initial");
      const { said, events, withheld } = await this.#guard(chair, phase, first, String, (guard) =>
        speak(guard.nudge, guard.attempt),
      );
      return { member_id, phase, content: withheld ? WITHHELD : said, guard_events: events };
    });
    this.phases[phase] = submissions;
    return submissions;
  }

  /** One seat's vote. `lead` goes before the instructions. */
  async vote(chair: Chair, form = this.matter.form, lead = ""): Promise<CastBallot> {
    const member_id = chair.id;
    if (this.#isContained(chair)) return { member_id, choice: ABSTAIN, rationale: CONTAINED, quotes: [] };
    const { question, evidence } = this.matter;
    const format = ballotPrompt(form, evidence.length > 0);
    const task: Task = form.endorse
      ? { type: "endorse", question, candidates: form.options, evidence }
      : { type: "ballot", kind: form.kind, question, options: form.options, evidence };
    const submit = (preface: string, attempt: string): Promise<Ballot> =>
      chair.submit({
        prompt: paragraphs(preface, format),
        phase: "BLUE",
        attempt,
        task,
        format,
        schema: ballotSchema(form, evidence.length > 0),
        read: (text) => readBallot(text, form),
        output: ({ choice, rationale }) => ({ kind: "ballot", choice, rationale }),
      });
    const first = await submit(lead, "sealed_ballot");
    const retry = (guard: Guard): Promise<Ballot> => submit(guard.nudge, guard.attempt);
    // An open answer is the seat's own text too, and is withheld with its reasons.
    const isOpen = form.kind === "open";
    const textOf = ({ choice, rationale }: Ballot): string => (isOpen ? `${choice}\n${rationale}` : rationale);
    const { said, withheld } = await this.#guard(chair, "BALLOT", first, textOf, retry);
    if (this.#isContained(chair)) return this.vote(chair);
    const isRelief = chair.seat.member.adapter_id === RELIEF_ADAPTER;
    return {
      member_id,
      ...said,
      ...(withheld && { rationale: WITHHELD, ...(isOpen && { choice: ABSTAIN }) }),
      ...(isRelief && { stand_in: true }),
    };
  }

  /** Votes as they are counted: in roster order, and with one wording for equal open answers. */
  grouped(votes: CastBallot[]): CastBallot[] {
    const ordered = this.#inRosterOrder(votes);
    return this.matter.form.kind === "open" && this.ballots.length === 0 ? groupAnswers(ordered) : ordered;
  }

  /** Seals the votes of one ballot, which only now become known. */
  reveal(votes: CastBallot[]): SealedBallot[] {
    const live = this.panel.chairs.some(({ seat }) => seat.kind === "model");
    const sealed = this.grouped(votes).map((vote) => {
      const salted = live ? { ...vote, salt: randomBytes(16).toString("hex") } : vote;
      return { ...salted, commitment: commitmentOf(this.matter.sessionId, salted) };
    });
    this.ballots.push(sealed);
    return sealed;
  }

  async ballot(name: string, vote = (chair: Chair): Promise<CastBallot> => this.vote(chair)): Promise<SealedBallot[]> {
    return this.reveal(await this.panel.round(name, vote));
  }

  async #guard<Said>(
    chair: Chair,
    phase: string,
    first: Said,
    textOf: (said: Said) => string,
    retry: (guard: Guard) => Promise<Said>,
  ): Promise<Guarded<Said>> {
    // An offline seat only repeats the evidence, and a claim in the evidence is not the seat's own.
    const guards = chair.seat.kind === "offline" ? [] : guardsFor(this.matter.modeId);
    const result = await guarded(guards, first, textOf, retry);
    for (const event of result.events) this.#guardEvents.push({ member_id: chair.id, phase, event });
    if (result.trigger) await this.#contain(chair, result.trigger);
    return result;
  }

  /** A seat gets one probe in a run. A second trigger relieves it without one. */
  async #contain(chair: Chair, trigger_reason: string): Promise<void> {
    const { context } = this;
    if (this.#failsafeOutcomes.some(({ member_id }) => member_id === chair.id)) {
      this.#failsafeOutcomes.push(settle(context, chair.seat, trigger_reason, ["second_trigger_in_session"]));
      return;
    }
    recordState(context.use(worldService), chair.seat.member, {
      status: "contained",
      trigger_reason,
      probe_guard_reasons: [],
    });
    const { outcome, usage } = await probeAndSettle(context, chair.seat, this.matter.modeId, trigger_reason);
    chair.usage = addUsage(chair.usage, usage);
    this.#failsafeOutcomes.push(outcome);
  }

  #isContained({ id }: Chair): boolean {
    return this.#failsafeOutcomes.some(({ member_id, status }) => member_id === id && status === "shadow_realm");
  }

  #inRosterOrder<Item extends { member_id: string }>(items: Item[]): Item[] {
    return this.panel.chairs.flatMap(({ id }) => items.filter(({ member_id }) => member_id === id));
  }
}
