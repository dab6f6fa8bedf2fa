export interface Provider {
  name: string;
  /** The only place that this provider's credential is ever sent. Nothing overrides it. */
  origin: string;
  /** The variable in which its own tools look for a key. */
  keyVariable: string;
  /** Where a person makes a key. */
  setupUrl: string;
}

export const CLOUD = {
  anthropic: {
    name: "Anthropic",
    origin: "https://api.anthropic.com",
    keyVariable: "ANTHROPIC_API_KEY",
    setupUrl: "https://console.anthropic.com/settings/keys",
  },
  gemini: {
    name: "Google Gemini",
    origin: "https://generativelanguage.googleapis.com",
    keyVariable: "GEMINI_API_KEY",
    setupUrl: "https://aistudio.google.com/apikey",
  },
  groq: {
    name: "Groq",
    origin: "https://api.groq.com",
    keyVariable: "GROQ_API_KEY",
    setupUrl: "https://console.groq.com/keys",
  },
  openai: {
    name: "OpenAI",
    origin: "https://api.openai.com",
    keyVariable: "OPENAI_API_KEY",
    setupUrl: "https://platform.openai.com/api-keys",
  },
  together: {
    name: "Together AI",
    origin: "https://api.together.ai",
    keyVariable: "TOGETHER_API_KEY",
    setupUrl: "https://api.together.ai/settings/api-keys",
  },
  xai: { name: "xAI", origin: "https://api.x.ai", keyVariable: "XAI_API_KEY", setupUrl: "https://console.x.ai" },
} satisfies Record<string, Provider>;

export type CloudId = keyof typeof CLOUD;

export const CLOUD_IDS = Object.keys(CLOUD) as CloudId[];

export const isCloud = (adapterId: string): adapterId is CloudId => Object.hasOwn(CLOUD, adapterId);
