import { CLOUD_IDS } from "../auth/providers.ts";
import type { Adapter } from "../models/seat.ts";

/** Every kind of seat. An adapter's code loads when one is first seated. */
export const ADAPTERS = new Map<string, () => Promise<Adapter>>([
  ["mock", async () => (await import("../models/adapters/mock.ts")).mock],
  ["offline", async () => (await import("../offline/seat.ts")).offline],
  ["ollama", async () => (await import("../models/adapters/ollama.ts")).ollama],
  ["openai_local", async () => (await import("../models/adapters/local.ts")).openaiLocal],
  ["lmstudio_local", async () => (await import("../models/adapters/local.ts")).lmStudio],
  ["anythingllm_local", async () => (await import("../models/adapters/local.ts")).anythingLlm],
  ...CLOUD_IDS.map((id) => [id, async () => (await import("../models/adapters/cloud.ts")).cloud] as const),
]);

export const adapterIds = (): string[] => [...ADAPTERS.keys()].sort();
