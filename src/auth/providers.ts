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

/** Servers on this machine, and where each listens unless told otherwise. */
export const LOCAL = {
  anythingllm_local: { name: "AnythingLLM", port: 3001 },
  lmstudio_local: { name: "LM Studio", port: 1234 },
  ollama: { name: "Ollama", port: 11434 },
  openai_local: { name: "llama.cpp, vLLM or the like", port: 8000 },
};

export type LocalId = keyof typeof LOCAL;

export const isLocal = (adapterId: string): adapterId is LocalId => Object.hasOwn(LOCAL, adapterId);

export const takesCredential = (adapterId: string): boolean =>
  isCloud(adapterId) || (isLocal(adapterId) && adapterId !== "ollama");
