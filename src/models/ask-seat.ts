import { harmless } from "../core/text.ts";
import { redact, scrub } from "../scrubber/scrub.ts";
import { withoutReasoning } from "./reasoning.ts";
import type { Reply, Seat, SeatRequest } from "./seat.ts";

const STREAM_INTERVAL_MS = 40;

/** Shows a growing text scrubbed. The last word is held back, since it may be the first half of a secret. */
function safeStream(show: (text: string) => void): (text: string) => void {
  let due = 0;
  return (text) => {
    const started = performance.now();
    if (started < due) return;
    const settled = text.slice(0, Math.max(0, text.lastIndexOf(" "), text.lastIndexOf("\n")));
    const visible = redact(harmless(withoutReasoning(settled)));
    if (visible) show(visible);
    // Each look rereads the whole text, so a long one is looked at less often.
    due = started + Math.max(STREAM_INTERVAL_MS, 20 * (performance.now() - started));
  };
}

/** The one way to hear from a seat: what comes back has no reasoning, no control characters and no secrets. */
export async function askSeat(seat: Seat, request: SeatRequest): Promise<Reply> {
  const { onText } = request;
  request.signal.throwIfAborted();
  const raw = await seat.reply(onText ? { ...request, onText: safeStream(onText) } : request);
  const { text, events } = scrub(harmless(withoutReasoning(raw.text)));
  onText?.(text);
  return { text, usage: raw.usage, redactions: events };
}
