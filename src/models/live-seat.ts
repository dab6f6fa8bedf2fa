import type { Host } from "../core/host.ts";
import { LIMITS, mebibytes } from "../core/limits.ts";
import type { LiveMember } from "./member.ts";
import { ownPrice } from "./price.ts";
import { withoutReasoning } from "./reasoning.ts";
import { watchForLoop } from "./runaway.ts";
import { type RawReply, type Seat, SeatFailure, type SeatRequest } from "./seat.ts";
import { callServer, type Server } from "./server.ts";
import type { Price, Tokens, Usage } from "./usage.ts";
import { type Stop, UNKNOWN_TOKENS, type Wire, type WireEvent } from "./wire.ts";

interface LiveSeatOptions {
  member: LiveMember;
  server: Server;
  wire: Wire;
  window: Seat["window"];
  remote?: boolean;
  /** Default: the member's own rates, else free. */
  price?: Price;
}

type Heard = { text: string; stop: Stop | "loop"; tokens: Tokens };

/** A shorter one is a local server's dummy key, and may be an ordinary word. */
const SHORTEST_SECRET = 8;
/** A reply that comes in a few large pieces is already written, and may repeat itself if it likes. */
const FEW_PIECES = 8;

async function hear(events: AsyncIterable<WireEvent>, { onText }: SeatRequest, mayLoop: boolean): Promise<Heard> {
  const findLoop = watchForLoop();
  let text = "";
  let pieces = 0;
  for await (const event of events) {
    if (event.type === "end") return { text, stop: event.stop, tokens: event.tokens };
    text += event.delta;
    if (text.length > LIMITS.replyBytes) {
      const cause = `The reply passed ${mebibytes(LIMITS.replyBytes)}.`;
      throw new SeatFailure("reply_too_large", `${cause} Set max_output_tokens.`);
    }
    const keep = mayLoop && ++pieces > FEW_PIECES ? findLoop(text) : undefined;
    if (keep !== undefined) return { text: text.slice(0, keep), stop: "loop", tokens: UNKNOWN_TOKENS };
    onText?.(text);
  }
  throw new SeatFailure("cut_stream", "The reply ended before it was complete. Try again.");
}

function faultIn({ text, stop }: Heard, sealed: boolean, secret = ""): [reason: string, message: string] | undefined {
  if (secret.length >= SHORTEST_SECRET && text.includes(secret)) {
    return ["credential_in_reply", "The reply held the credential, so it was thrown away. Replace that key."];
  }
  if (stop === "refusal") return ["refusal", "The model declined to answer. Reword the question."];
  // Prose that was cut short still says something; half a ballot does not.
  const useless = stop !== "done" && (sealed || !withoutReasoning(text));
  if (useless && stop === "loop") return ["runaway", "The model kept repeating itself. Seat a stronger one."];
  const remedy = "Raise this seat's max_output_tokens.";
  if (useless) return ["output_cap", `The output cap ran out before an answer. ${remedy}`];
  return text.trim() ? undefined : ["output_cap", `The model gave no text, or only reasoning. ${remedy}`];
}

/** A seat behind an HTTP server. */
export function liveSeat(host: Host, options: LiveSeatOptions): Seat {
  const { member, server, wire, window, remote = false, price = ownPrice(member) } = options;
  let takesSchemas = true;

  const ask = (request: SeatRequest): Promise<RawReply> =>
    callServer(host, server, member.timeout_seconds, request.signal, async (send, secret) => {
      const { messages, schema } = request;
      const outputCap = member.max_output_tokens ?? request.outputCap;
      const events = wire(send, { messages, schema: takesSchemas ? schema : undefined, outputCap });
      const heard = await hear(events, request, !remote);
      const { input_tokens, cached_tokens, output_tokens } = heard.tokens;
      const cost_usd = price ? price.cost(heard.tokens) : 0;
      const usage: Usage = { calls: 1, input_tokens, cached_tokens, output_tokens, cost_usd };
      const fault = faultIn(heard, schema !== undefined, secret);
      if (fault) throw new SeatFailure(...fault, usage);
      return { text: heard.text, usage };
    });

  return {
    member,
    kind: "model",
    remote,
    price,
    window,
    reply: (request) =>
      ask(request).catch((error) => {
        if (!(request.schema && error instanceof SeatFailure && error.reason === "schema_refused")) throw error;
        // Nothing ran, and the prompt describes the reply's form too.
        takesSchemas = false;
        return ask(request);
      }),
  };
}
