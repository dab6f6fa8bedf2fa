import * as z from "zod/mini";
import { LOCAL } from "../../auth/providers.ts";
import { parseFields, Text } from "../../core/fields.ts";
import { type Host, service } from "../../core/host.ts";
import { ollamaCatalog } from "../catalogs.ts";
import { promptTokens } from "../estimate.ts";
import { liveSeat } from "../live-seat.ts";
import { liveFields, Member } from "../member.ts";
import { Endpoint } from "../origins.ts";
import { ownPrice, UNKNOWN_PRICE } from "../price.ts";
import { type Adapter, SeatFailure } from "../seat.ts";
import { probe, type Server } from "../server.ts";
import { NO_USAGE } from "../usage.ts";
import { Count, readJson, type Wire, Words } from "../wire.ts";
import { ollamaChat } from "../wires/ollama.ts";

const OllamaMember = z.object({
  ...Member.shape,
  ...liveFields(120, 1800),
  model: z.optional(Text),
  endpoint: Endpoint(LOCAL.ollama.port),
});

const Shown = z.object({
  model_info: z.nullish(z.record(z.string(), z.unknown())),
  capabilities: z.nullish(z.array(z.string())),
  remote_host: Words,
});
const Running = z.object({ models: z.array(z.object({ name: z.string(), context_length: Count })) });

const SMALLEST_CONTEXT = 8192;
/** A model's full window can take more memory than the machine has; `context_tokens` asks for more. */
const LARGEST_CONTEXT = 32_768;
/** Small models may never stop; those that think first need room for it. */
const OUTPUT_CAP = { plain: 4096, thinking: 8192 };
/** No tokenizer makes do with half of our estimate, so such a prompt cannot fit. Older servers would cut it in silence. */
const SURELY_TOO_LONG = 2;

const withTag = (model: string): string => (model.includes(":") ? model : `${model}:latest`);

async function factsOf(host: Host, server: Server, model: string) {
  const shown = await probe(host, server, `show ${model}`, (send) => readJson(Shown, send("/api/show", { model })));
  const length = shown?.model_info?.[`${shown.model_info["general.architecture"]}.context_length`];
  // Showing a forwarded model can itself need the cloud, and fail. The local list says it too.
  const listed = shown ? undefined : await probe(host, server, "tags", ollamaCatalog);
  const isListedAsForwarded = listed?.some(({ id, forwarded }) => forwarded && id === withTag(model));
  return {
    longest: typeof length === "number" ? length : undefined,
    thinks: shown?.capabilities?.includes("thinking") ?? false,
    forwarded: Boolean(shown?.remote_host || isListedAsForwarded) || /[:-]cloud$/.test(model),
  };
}

const contextSizes = service(() => new Map<string, number>());

/** Each new `num_ctx` reloads the model. So the size that is loaded is kept if it will do, and sizes only ever go up. */
async function contextSize(host: Host, server: Server, model: string, needed: number, most: number): Promise<number> {
  const running = await probe(host, server, "ps", (send) => readJson(Running, send("/api/ps")));
  const tagged = withTag(model);
  const sizes = host.use(contextSizes);
  const key = `${server.origin} ${tagged}`;
  const loaded = sizes.get(key) ?? running?.models.find(({ name }) => name === tagged)?.context_length ?? 0;
  const stepped = Math.max(SMALLEST_CONTEXT, 2 ** Math.ceil(Math.log2(needed)));
  const size = loaded >= Math.min(needed, most) ? loaded : Math.min(stepped, most);
  sizes.set(key, size);
  return size;
}

export const ollama: Adapter = async (given, host) => {
  const member = parseFields(OllamaMember, given, { subject: given.member_id });
  const model = member.model ?? member.model_id;
  const not_found = `Ollama has no model "${model}". Run: ollama pull ${model}`;
  const server = { origin: member.endpoint, remedies: { not_found } };
  const { forwarded: remote } = await factsOf(host, server, model);
  const within = (longest = Number.POSITIVE_INFINITY, otherwise = LARGEST_CONTEXT): number =>
    Math.min(longest, member.context_tokens ?? otherwise);

  const wire: Wire = async function* (send, prompt) {
    const { longest, thinks, forwarded } = await factsOf(host, server, model);
    if (remote) return yield* ollamaChat(model, undefined)(send, { ...prompt, schema: undefined });
    if (forwarded) {
      const cause = "Ollama forwards this model to the cloud, which was not known when it was seated.";
      throw new SeatFailure("now_remote", `${cause} Nothing was sent. Run the command again to allow it.`, NO_USAGE);
    }
    const outputCap = prompt.outputCap ?? OUTPUT_CAP[thinks ? "thinking" : "plain"];
    const tokens = promptTokens(prompt.messages);
    const most = within(longest, tokens > LARGEST_CONTEXT ? Number.POSITIVE_INFINITY : LARGEST_CONTEXT);
    if (tokens > SURELY_TOO_LONG * most) {
      const cause = `The prompt does not fit the model's window of ${most} tokens.`;
      throw new SeatFailure("overflow", `${cause} Send less, or seat a larger model.`, NO_USAGE);
    }
    const size = await contextSize(host, server, model, tokens + outputCap, most);
    yield* ollamaChat(model, size)(send, { ...prompt, outputCap });
  };

  async function window(): Promise<number | undefined> {
    const { longest } = await factsOf(host, server, model);
    if (longest === undefined) return member.context_tokens;
    return within(longest, remote ? longest : LARGEST_CONTEXT);
  }

  const price = ownPrice(member) ?? (remote ? UNKNOWN_PRICE : undefined);
  return liveSeat(host, { member, server, wire, window, remote, price });
};
