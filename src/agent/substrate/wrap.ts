import { LAWS_BLOCK } from "./laws.ts";

declare const wrapped: unique symbol;

/** A prompt that opens with the laws. Only `wrap` makes one, and an agent's model accepts nothing else. */
export type RppPrompt = string & { readonly [wrapped]: true };

export interface PromptParts {
  cycle: number;
  at_ms: number;
  identityComposed: string;
  realitySliceSummary: string;
  instruction: string;
}

const OWN_TAG = /<(?=\s{0,8}\/?\s{0,8}(?:laws|identity|reality|instruction)\b)/gi;

const section = (tag: string, text: string): string => `<${tag}>\n${text.replace(OWN_TAG, "&lt;")}\n</${tag}>`;

export function wrap({ cycle, at_ms, identityComposed, realitySliceSummary, instruction }: PromptParts): RppPrompt {
  const now = `Cycle ${cycle}, ${new Date(at_ms).toISOString()}.`;
  return [
    LAWS_BLOCK,
    section("identity", identityComposed),
    section("reality", `${realitySliceSummary}\n\n${now}`),
    section("instruction", instruction),
  ].join("\n") as RppPrompt;
}
