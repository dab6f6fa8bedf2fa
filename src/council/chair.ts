import type { JsonObject } from "../core/json.ts";
import type { Context } from "../core/operation.ts";
import { ref } from "../core/ref.ts";
import { askSeat } from "../models/ask-seat.ts";
import { type Message, type Reply, type Seat, SeatFailure, type SeatRequest } from "../models/seat.ts";
import type { Task } from "../models/task.ts";
import { addUsage, NO_USAGE } from "../models/usage.ts";
import type { Action, ActionType, Output } from "../stenographer/ledger.ts";
import { recordReply } from "../stenographer/record.ts";
import { journalService } from "./journal.ts";
import { paragraphs, passedOn, RESTATE } from "./prompts.ts";

export interface Turn {
  prompt: string;
  task: Task;
  phase: string;
  attempt: string;
}

/** A turn whose reply is JSON, kept sealed while it is written. */
export interface SealedTurn<Value> extends Turn {
  schema: JsonObject;
  /** What to tell a seat whose reply could not be read. */
  format: string;
  read(text: string): Value | undefined;
  /** How the ledger keeps it, if not as text. */
  output?(value: Value): Output;
}

/** Where a conversation belongs. `session_id` also names the run in the journal. */
export type Setting = Partial<Action["context"]> & { session_id: string };

/** One seat's side of a run: a conversation that only ever grows, journalled and recorded turn by turn. */
export class Chair {
  readonly seat: Seat;
  usage = NO_USAGE;
  /** How often a secret was removed from its replies. */
  redactions = 0;
  readonly #context: Context;
  readonly #setting: Setting;
  #messages: readonly Message[];
  /** Goes before the next prompt. */
  #unread: string;
  /** The journal's name for the latest call: a running hash of the conversation up to its prompt. */
  #call: string;

  constructor(context: Context, seat: Seat, setting: Setting, opening: { system: string; briefing: string }) {
    this.seat = seat;
    this.#context = context;
    this.#setting = setting;
    this.#messages = [{ role: "system", content: opening.system }];
    this.#unread = opening.briefing;
    this.#call = [seat.member.member_id, seat.member.model, seat.member.workspace, seat.member.endpoint].join();
  }

  get id(): string {
    return this.seat.member.member_id;
  }

  /** Something for the seat to read at its next turn. */
  tell(text: string): void {
    this.#unread = paragraphs(this.#unread, text);
  }

  async speak(turn: Turn): Promise<string> {
    const { report } = this.#context;
    const onText = report && ((text: string) => report({ type: "text", member_id: this.id, text }));
    return this.#exchange(turn, "council.phase_response", { onText }, (text) => ({ value: text }));
  }

  /** An unreadable reply gets one request to restate it. */
  async submit<Value>(turn: SealedTurn<Value>): Promise<Value> {
    const ask = (variant: Turn): Promise<Value | undefined> =>
      this.#exchange(variant, "council.ballot", { schema: turn.schema }, (text) => {
        const value = turn.read(text);
        return { value, output: value === undefined ? undefined : turn.output?.(value) };
      });
    const first = await ask(turn);
    if (first !== undefined) return first;
    const second = await ask({ ...turn, prompt: paragraphs(RESTATE, turn.format), attempt: "ballot_restatement" });
    if (second !== undefined) return second;
    // Or the same command could never get past this reply.
    if (this.seat.kind === "model") this.#context.use(journalService).forget(this.#setting.session_id, this.#call);
    throw new SeatFailure(
      "unreadable_ballot",
      "It gave no readable ballot, even when asked again. Try a stronger model.",
    );
  }

  async #ask(request: SeatRequest): Promise<Reply> {
    try {
      return await askSeat(this.seat, request);
    } catch (error) {
      // A reply that was cut off or refused may still have been paid for.
      if (error instanceof SeatFailure && error.usage) this.usage = addUsage(this.usage, error.usage);
      throw error;
    }
  }

  async #exchange<Value>(
    { prompt, task, phase, attempt }: Turn,
    action_type: ActionType,
    extras: { schema?: JsonObject; onText?: (text: string) => void },
    read: (text: string) => { value: Value; output?: Output },
  ): Promise<Value> {
    const { seat } = this;
    const content = paragraphs(this.#unread, prompt);
    const messages: Message[] = [...this.#messages, { role: "user", content }];
    const journal = seat.kind === "model" ? this.#context.use(journalService) : undefined;
    const run = this.#setting.session_id;
    if (journal) this.#call = ref("call", [this.#call, this.#messages.at(-1), content]);

    const recalled = journal?.recall(run, this.#call);
    const reply: Reply = recalled ?? (await this.#ask({ messages, task, signal: this.#context.signal, ...extras }));
    const { value, output } = read(reply.text);
    if (recalled) extras.onText?.(reply.text);
    else {
      journal?.keep(run, this.#call, reply);
      recordReply(this.#context, {
        action_type,
        context: { ...this.#setting, phase, attempt },
        seat,
        messages,
        reply,
        output,
      });
    }

    // Providers refuse an empty message.
    this.#messages = [
      ...messages,
      { role: "assistant", content: (extras.schema ? reply.text : passedOn(reply.text)) || "(no reply)" },
    ];
    this.#unread = "";
    this.usage = addUsage(this.usage, reply.usage);
    this.redactions += reply.redactions.length;
    return value;
  }
}
