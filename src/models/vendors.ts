import type { CloudId } from "../auth/providers.ts";
import { anthropicCatalog, type Catalog, geminiCatalog, openAiCatalog } from "./catalogs.ts";
import type { Wire } from "./wire.ts";
import { anthropicMessages } from "./wires/anthropic.ts";
import { chatCompletions } from "./wires/chat-completions.ts";
import { geminiContent } from "./wires/gemini.ts";
import { withoutBounds } from "./wires/portable-schema.ts";
import { responses } from "./wires/responses.ts";

export interface Vendor {
  wire(model: string): Wire;
  catalog: Catalog;
  /** Whether its catalog gives context windows. */
  listsWindows: boolean;
  /** Its name in the price table. */
  pricedAs: string;
  /** For when a cap is needed and the user set none. Reasoning spends it too. */
  outputCap: number;
  /** The reasoning that it may bill beyond a cap. */
  uncappedTokens?: number;
}

const ROOMY = 16_384;
/** Hosts of open models refuse a cap that a small model's window cannot hold. */
const MODEST = 8192;

export const VENDORS: Record<CloudId, Vendor> = {
  anthropic: {
    wire: (model) => withoutBounds(anthropicMessages(model, ROOMY)),
    catalog: anthropicCatalog,
    listsWindows: true,
    pricedAs: "anthropic",
    outputCap: ROOMY,
  },
  gemini: { wire: geminiContent, catalog: geminiCatalog, listsWindows: true, pricedAs: "google", outputCap: ROOMY },
  groq: {
    wire: (model) =>
      withoutBounds(
        chatCompletions(model, {
          prefix: "/openai",
          capField: "max_completion_tokens",
          usageUnasked: true,
          schemaUnstreamed: true,
        }),
      ),
    catalog: openAiCatalog("/openai"),
    listsWindows: true,
    pricedAs: "groq",
    outputCap: MODEST,
  },
  openai: { wire: responses, catalog: openAiCatalog(), listsWindows: false, pricedAs: "openai", outputCap: ROOMY },
  together: {
    wire: (model) => withoutBounds(chatCompletions(model, { usageUnasked: true })),
    catalog: openAiCatalog(),
    listsWindows: true,
    pricedAs: "together",
    outputCap: MODEST,
  },
  xai: {
    wire: (model) => withoutBounds(responses(model)),
    catalog: openAiCatalog(),
    listsWindows: false,
    pricedAs: "x-ai",
    outputCap: ROOMY,
    uncappedTokens: 128_000,
  },
};
