import * as z from "zod/mini";
import { Count, readJson, type Send, Words } from "./wire.ts";

export type Listed = {
  id: string;
  /** Null where the listing does not say. */
  context_tokens: number | null;
  /** A local server that forwards this model to the cloud. */
  forwarded?: boolean;
  size_bytes?: number;
};

/** Asks a server for the models that can take a seat. */
export type Catalog = (send: Send) => Promise<Listed[]>;

const MAX_PAGES = 100;

async function allPages(page: (cursor?: string) => Promise<[Listed[], next?: string | null]>): Promise<Listed[]> {
  const models = new Map<string, Listed>();
  let cursor: string | undefined;
  for (let pages = 0; pages < MAX_PAGES; pages += 1) {
    const [found, next] = await page(cursor && encodeURIComponent(cursor));
    for (const model of found) models.set(model.id, model);
    if (!next || next === cursor) break;
    cursor = next;
  }
  return [...models.values()];
}

const Entries = z.array(
  z.object({ id: z.string(), type: Words, context_window: Count, context_length: Count, max_model_len: Count }),
);
const OpenAiList = z.union([Entries, z.object({ data: Entries })]);
const NOT_FOR_CHAT = ["embedding", "image", "audio", "video", "moderation", "rerank", "transcribe"];

/** Groq, Together and vLLM each add the window under a name of their own; Together sends a bare array. */
export const openAiCatalog =
  (prefix = ""): Catalog =>
  async (send) => {
    const list = await readJson(OpenAiList, send(`${prefix}/v1/models`));
    return (Array.isArray(list) ? list : list.data)
      .filter(({ type }) => !NOT_FOR_CHAT.includes(type ?? ""))
      .map((model) => ({
        id: model.id,
        context_tokens: model.context_window || model.context_length || model.max_model_len || null,
      }));
  };

const AnthropicPage = z.object({
  data: z.array(z.object({ id: z.string(), max_input_tokens: Count })),
  has_more: z.nullish(z.boolean()),
  last_id: Words,
});

export const anthropicCatalog: Catalog = (send) =>
  allPages(async (cursor) => {
    const page = await readJson(AnthropicPage, send(`/v1/models?limit=1000${cursor ? `&after_id=${cursor}` : ""}`));
    const models = page.data.map(({ id, max_input_tokens }) => ({ id, context_tokens: max_input_tokens || null }));
    return [models, page.has_more ? page.last_id : null];
  });

const GeminiPage = z.object({
  models: z._default(
    z.array(
      z.object({
        name: z.string(),
        inputTokenLimit: Count,
        supportedGenerationMethods: z._default(z.array(z.string()), []),
      }),
    ),
    [],
  ),
  nextPageToken: Words,
});

export const geminiCatalog: Catalog = (send) =>
  allPages(async (cursor) => {
    const page = await readJson(
      GeminiPage,
      send(`/v1beta/models?pageSize=1000${cursor ? `&pageToken=${cursor}` : ""}`),
    );
    const models = page.models
      .filter(({ supportedGenerationMethods }) => supportedGenerationMethods.includes("generateContent"))
      .map(({ name, inputTokenLimit }) => ({
        id: name.replace(/^models\//, ""),
        context_tokens: inputTokenLimit || null,
      }));
    return [models, page.nextPageToken];
  });

const Tags = z.object({
  models: z.array(
    z.object({ name: z.string(), size: Count, remote_host: Words, details: z.nullish(z.object({ family: Words })) }),
  ),
});

export const ollamaCatalog: Catalog = async (send) =>
  (await readJson(Tags, send("/api/tags"))).models
    .filter(({ name, details }) => !/embed/i.test(name) && !/bert/i.test(details?.family ?? ""))
    .map(({ name, size, remote_host }) => ({
      id: name,
      context_tokens: null,
      ...(remote_host ? { forwarded: true } : size && { size_bytes: size }),
    }));

const Instance = z.object({ config: z.nullish(z.object({ context_length: Count })) });
const LmStudioList = z.object({
  models: z.array(z.object({ key: z.string(), type: Words, loaded_instances: z.nullish(z.array(Instance)) })),
});

/** The window is that of the loaded instance, which is often far below the model's own. */
export const lmStudioCatalog: Catalog = async (send) =>
  (await readJson(LmStudioList, send("/api/v1/models"))).models
    .filter(({ type }) => !NOT_FOR_CHAT.includes(type ?? ""))
    .map(({ key, loaded_instances }) => ({
      id: key,
      context_tokens: loaded_instances?.[0]?.config?.context_length ?? null,
    }));

const Workspaces = z.object({ workspaces: z.array(z.object({ slug: z.string() })) });

export const workspaceCatalog: Catalog = async (send) =>
  (await readJson(Workspaces, send("/api/v1/workspaces"))).workspaces.map(({ slug }) => ({
    id: slug,
    context_tokens: null,
  }));
