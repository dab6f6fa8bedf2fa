import type { MessageCreateParams } from "@anthropic-ai/sdk/resources/messages";
import type { Content, GenerateContentConfig, GenerationConfig } from "@google/genai";
import type { ChatCompletionCreateParams as GroqParams } from "groq-sdk/resources/chat/completions";
import type { ChatCompletionCreateParams } from "openai/resources/chat/completions";
import type { ResponseCreateParams } from "openai/resources/responses/responses";
import type { CompletionCreateParams } from "together-ai/resources/chat/completions";

/** The body of a prompt, as each provider's own SDK declares it. xAI and the local servers follow OpenAI's. */
export interface SdkRequests {
  anthropic: MessageCreateParams;
  /** The SDK rearranges its parameters on the way out, so the REST body is put together from their parts. */
  gemini: Pick<GenerateContentConfig, "store"> & {
    contents: Content[];
    systemInstruction: Content;
    generationConfig: GenerationConfig;
  };
  groq: GroqParams;
  lmstudio_local: ChatCompletionCreateParams;
  openai: ResponseCreateParams;
  openai_local: ChatCompletionCreateParams;
  together: CompletionCreateParams;
  xai: ResponseCreateParams;
}
