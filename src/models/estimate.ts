import type { Message, Seat, SeatRequest } from "./seat.ts";
import { estimateTokens, type Usage } from "./usage.ts";

const TYPICAL_REPLY_TOKENS = 500;
/** Role marks, and whatever else a chat template or a provider adds. */
const TOKENS_PER_MESSAGE = 8;
const TOKENS_PER_CALL = 256;

export const promptTokens = (messages: readonly Message[]): number =>
  messages.reduce((sum, { content }) => sum + estimateTokens(content) + TOKENS_PER_MESSAGE, 0);

/** The likely usage of one call, with no cache hit. Add estimates up with `addUsage`. */
export function estimateCall(seat: Seat, messages: readonly Message[], output_tokens = TYPICAL_REPLY_TOKENS): Usage {
  const tokens = { input_tokens: promptTokens(messages), cached_tokens: 0, output_tokens };
  return { calls: 1, ...tokens, cost_usd: seat.price ? seat.price.cost(tokens) : 0 };
}

/** The most that one call can cost under a Budget: a token for every byte, and a reply that fills its cap. */
export function worstCost({ price }: Seat, { messages, schema }: Pick<SeatRequest, "messages" | "schema">) {
  if (!price) return 0;
  const input_tokens = messages.reduce(
    (sum, { content }) => sum + Buffer.byteLength(content) + TOKENS_PER_MESSAGE,
    TOKENS_PER_CALL + (schema ? JSON.stringify(schema).length : 0),
  );
  const output_tokens = price.outputCap + (price.uncappedTokens ?? 0);
  return price.cost({ input_tokens, cached_tokens: 0, cache_write_tokens: input_tokens, output_tokens });
}

const TYPICAL_CALL = { input_tokens: 2000, cached_tokens: 0, output_tokens: TYPICAL_REPLY_TOKENS };

const typicalCost = ({ price }: Seat): number => (price ? (price.cost(TYPICAL_CALL) ?? Number.MAX_VALUE) : 0);

/** Free seats first, and those of unknown price last. Equals keep their order. */
export const cheapestFirst = (seats: readonly Seat[]): Seat[] =>
  seats.toSorted((a, b) => typicalCost(a) - typicalCost(b));
