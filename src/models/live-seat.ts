import type { Host } from "../core/host.ts";
import { LIMITS, mebibytes } from "../core/limits.ts";
import { egressService } from "./egress.ts";
import type { Member } from "./member.ts";
import { type RawReply, type Seat, SeatFailure, type SeatRequest } from "./seat.ts";
import { statusFailure } from "./status-failure.ts";
import { readText, type Send, type Wire, type WireEvent } from "./wire.ts";

interface LiveSeatOptions {
  member: Member & { timeout_seconds: number; context_tokens?: number };
  origin: string;
  wire: Wire;
  /** Called for each request, so that no seat holds a credential. */
  headers?: () => Record<string, string>;
}

const PROBE_SECONDS = 5;

async function collect(events: AsyncIterable<WireEvent>, { schema, onText }: SeatRequest): Promise<RawReply> {
  let text = "";
  for await (const event of events) {
    if (event.type === "text") {
      text += event.delta;
      if (text.length > LIMITS.replyBytes) {
        throw new SeatFailure(
          "reply_too_large",
          `The reply passed ${mebibytes(LIMITS.replyBytes)}. Set max_output_tokens.`,
        );
      }
      onText?.(text);
      continue;
    }
    if (event.stop === "refusal")
      throw new SeatFailure("refusal", "The model declined to answer. Reword the question.");
    // Prose that was cut short still says something; half a ballot does not.
    if (event.stop === "length" && (schema || !text.trim())) {
      throw new SeatFailure(
        "output_cap",
        "The output cap ran out before an answer. Raise this seat's max_output_tokens.",
      );
    }
    if (!text.trim()) {
      throw new SeatFailure(
        "output_cap",
        "The model gave no text, or only reasoning. Raise this seat's max_output_tokens.",
      );
    }
    return { text, usage: { calls: 1, ...event.tokens, cost_usd: 0 } };
  }
  throw new SeatFailure("cut_stream", "The reply ended before it was complete. Try again.");
}

/** A seat behind an HTTP server. */
export function liveSeat(host: Host, { member, origin, wire, headers }: LiveSeatOptions): Seat {
  /** One deadline covers the whole call, from connecting to the last byte. */
  async function within<Result>(
    seconds: number,
    caller: AbortSignal,
    work: (send: Send) => Promise<Result>,
  ): Promise<Result> {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), seconds * 1000);
    const signal = AbortSignal.any([caller, deadline.signal]);
    try {
      return await work(async (path, json) => {
        const { status, body } = await host.use(egressService)({
          url: origin + path,
          headers: { "content-type": "application/json", ...headers?.() },
          body: json && JSON.stringify(json),
          signal,
        });
        if (status >= 400) throw statusFailure(status, await readText(body));
        return body;
      });
    } catch (error) {
      caller.throwIfAborted();
      if (!deadline.signal.aborted) throw error;
      throw new SeatFailure("timeout", `No whole reply came in ${seconds} s. Raise this seat's timeout_seconds.`);
    } finally {
      clearTimeout(timer);
    }
  }

  return {
    member,
    kind: "model",
    remote: false,
    // A server that cannot say has no known window; if it is down, the real call reports that.
    window: async (signal) =>
      member.context_tokens ?? within(PROBE_SECONDS, signal, wire.window).catch(() => undefined),
    reply: (request) =>
      within(member.timeout_seconds, request.signal, (send) => collect(wire.stream(send, request), request)),
  };
}
