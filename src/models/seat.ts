import { NexusError } from "../core/errors.ts";
import type { Host } from "../core/host.ts";
import type { JsonObject } from "../core/json.ts";
import type { ScrubEvent } from "../scrubber/scrub.ts";
import type { Member } from "./member.ts";
import type { Task } from "./task.ts";
import type { Price, Usage } from "./usage.ts";

export type Message = { role: "system" | "user" | "assistant"; content: string };

export interface SeatRequest {
  /** Already scrubbed. */
  messages: readonly Message[];
  /** The JSON Schema of the reply, for providers that can enforce one. */
  schema?: JsonObject;
  task: Task;
  signal: AbortSignal;
  /** An output cap for a seat that has none of its own. */
  outputCap?: number;
  /** Gets the whole text so far, each time that it grows. */
  onText?: (text: string) => void;
}

/** What a seat said, as it said it. Only `askSeat` and wrappers of a seat should see one. */
export type RawReply = { text: string; usage: Usage };

/** A reply fit to store, show or pass to another seat. */
export type Reply = RawReply & { redactions: ScrubEvent[] };

export interface Seat {
  member: Member;
  /** Only a `model` costs time or money; the others always give the same reply to the same request. */
  kind: "model" | "mock" | "offline" | "stand_in";
  /** Whether what it is sent leaves this machine. */
  remote: boolean;
  /** Absent when it costs nothing. */
  price?: Price;
  /** Its context window in tokens, if reported or configured. */
  window(signal: AbortSignal): Promise<number | undefined>;
  reply(request: SeatRequest): Promise<RawReply>;
}

/** Checks a member's own fields and seats it. */
export type Adapter = (member: Member, host: Host) => Seat | Promise<Seat>;

/** One seat could not answer. A Council marks it absent and goes on; any other error ends the run. */
export class SeatFailure extends NexusError {
  /** Such as `unreachable`, `timeout`, `auth_rejected` or `output_cap`. */
  readonly reason: string;
  /** What the failed call used, where that is known. */
  readonly usage: Usage | undefined;

  constructor(reason: string, message: string, usage?: Usage) {
    super("adapter_unavailable", message);
    this.reason = reason;
    this.usage = usage;
  }
}
