import type { Price } from "./usage.ts";

/** What the bundled table of list prices knows of a model. It is never updated over the network. */
export async function lookUpModel(
  providerId: string,
  model: string,
): Promise<{ cost: Price["cost"]; window?: number }> {
  const { calcPrice } = await import("@pydantic/genai-prices");
  const entry = calcPrice({ input_tokens: 1000, output_tokens: 1000 }, model, { providerId });
  return {
    window: entry?.model.context_window,
    cost({ input_tokens, cached_tokens, cache_write_tokens = 0, output_tokens }) {
      // An entry without rates is a gap in the table, not a gift.
      if (!entry?.total_price || input_tokens === null || output_tokens === null) return null;
      const cache_read_tokens = Math.min(cached_tokens ?? 0, input_tokens);
      const written = Math.min(cache_write_tokens, input_tokens - cache_read_tokens);
      const usage = { input_tokens, cache_read_tokens, cache_write_tokens: written, output_tokens };
      return calcPrice(usage, model, { providerId })?.total_price ?? null;
    },
  };
}
