import type { LiveMember } from "./member.ts";
import type { Price } from "./usage.ts";

const OUTPUT_CAP = 8192;

export const UNKNOWN_PRICE: Price = { cost: () => null, outputCap: OUTPUT_CAP };

/** The price that the user set for a seat, if any. */
export function ownPrice({ price, max_output_tokens }: LiveMember): Price | undefined {
  if (!price) return undefined;
  return {
    outputCap: max_output_tokens ?? OUTPUT_CAP,
    cost({ input_tokens, cached_tokens, output_tokens }) {
      if (input_tokens === null || output_tokens === null) return null;
      const cached = Math.min(cached_tokens ?? 0, input_tokens);
      const input = (input_tokens - cached) * price.input + cached * (price.cached ?? price.input);
      return (input + output_tokens * price.output) / 1e6;
    },
  };
}

export const dollars = (amount: number): string => `$${amount.toFixed(amount < 1 ? 4 : 2)}`;
