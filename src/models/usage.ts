/** Null stands for unknown, and one unknown part makes a sum unknown. `input_tokens` includes the cached ones. */
export type Usage = {
  calls: number;
  input_tokens: number | null;
  cached_tokens: number | null;
  output_tokens: number | null;
  cost_usd: number | null;
};

/** One call's tokens. Those written to a cache are part of `input_tokens`, and may cost more than the rest. */
export type Tokens = Pick<Usage, "input_tokens" | "cached_tokens" | "output_tokens"> & { cache_write_tokens?: number };

export interface Price {
  /** In dollars. Null if the rates or the counts are unknown. */
  cost(tokens: Tokens): number | null;
  /** The output cap that a Budget sets on each call, so that its cost has a bound. */
  outputCap: number;
  /** Billed output that the provider does not count against the cap. */
  uncappedTokens?: number;
}

export const NO_USAGE: Usage = { calls: 0, input_tokens: 0, cached_tokens: 0, output_tokens: 0, cost_usd: 0 };

export const FREE_CALL: Usage = { ...NO_USAGE, calls: 1 };

const sum = (a: number | null, b: number | null): number | null => (a === null || b === null ? null : a + b);

export const addUsage = (a: Usage, b: Usage): Usage => ({
  calls: a.calls + b.calls,
  input_tokens: sum(a.input_tokens, b.input_tokens),
  cached_tokens: sum(a.cached_tokens, b.cached_tokens),
  output_tokens: sum(a.output_tokens, b.output_tokens),
  cost_usd: sum(a.cost_usd, b.cost_usd),
});

/** On the low side for prose, so that code and other scripts still fit a window that was sized by it. */
export const BYTES_PER_TOKEN = 3;

export const estimateTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
