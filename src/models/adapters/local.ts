import * as z from "zod/mini";
import { parseFields } from "../../core/fields.ts";
import type { Host } from "../../core/host.ts";
import { localServer } from "../access.ts";
import { lmStudioCatalog, openAiCatalog } from "../catalogs.ts";
import { promptTokens } from "../estimate.ts";
import { liveSeat } from "../live-seat.ts";
import { Member } from "../member.ts";
import { type Adapter, type Seat, SeatFailure } from "../seat.ts";
import { probe } from "../server.ts";
import { NO_USAGE } from "../usage.ts";
import { readJson, type Wire } from "../wire.ts";
import { workspaceChat } from "../wires/anythingllm.ts";
import { chatCompletions } from "../wires/chat-completions.ts";
import { lmStudioChat } from "../wires/lmstudio.ts";
import { LOCAL_BACKENDS } from "./local-backends.ts";

function memberOf<Schema extends z.ZodMiniObject>(backend: Schema, given: Member, defaults = {}) {
  const own = Object.entries(given).filter(([key]) => key === "adapter_id" || !Object.hasOwn(Member.shape, key));
  const fields = parseFields(backend, { ...defaults, ...Object.fromEntries(own) }, { subject: given.member_id });
  return { ...given, ...fields };
}

/** For servers that may drop part of a long prompt and say nothing. Our estimate runs about a third high. */
const refusingOverflow = (wire: Wire, window: () => Promise<number | undefined>): Wire =>
  async function* (send, prompt) {
    const size = await window();
    if (size && 0.75 * promptTokens(prompt.messages) > size) {
      const cause = `The prompt does not fit the model's window of ${size} tokens.`;
      throw new SeatFailure("overflow", `${cause} Load it with a larger one, or send less.`, NO_USAGE);
    }
    yield* wire(send, prompt);
  };

// vLLM lists a model's window; llama.cpp gives a slot's share of it here.
const Properties = z.object({ default_generation_settings: z.object({ n_ctx: z.number() }) });

export const openaiLocal: Adapter = async (given, host) => {
  const member = memberOf(LOCAL_BACKENDS.openai_local, given, { model: given.model_id });
  const server = await localServer(host, member);
  const window = async (): Promise<number | undefined> =>
    member.context_tokens ??
    (await probe(host, server, "models", openAiCatalog()))?.find(({ id }) => id === member.model)?.context_tokens ??
    (await probe(host, server, "props", (send) => readJson(Properties, send("/props"))))?.default_generation_settings
      .n_ctx;
  return liveSeat(host, { member, server, window, wire: chatCompletions(member.model) });
};

export const lmStudio: Adapter = async (given, host) => {
  const member = memberOf(LOCAL_BACKENDS.lmstudio_local, given, { model: given.model_id });
  const { model, mcp_plugins } = member;
  const server = await localServer(host, member);
  const window = async (): Promise<number | undefined> =>
    member.context_tokens ??
    (await probe(host, server, "loaded", lmStudioCatalog))?.find(({ id }) => id === model)?.context_tokens ??
    undefined;
  const hasPlugins = mcp_plugins.length > 0;
  const wire: Wire = (send, prompt) =>
    (hasPlugins && !prompt.schema ? lmStudioChat(model, mcp_plugins) : chatCompletions(model))(send, prompt);
  // A plugin may reach anywhere.
  return liveSeat(host, { member, server, window, wire: refusingOverflow(wire, window), remote: hasPlugins });
};

export async function anythingLlm(given: Member, host: Host): Promise<Seat> {
  const member = memberOf(LOCAL_BACKENDS.anythingllm_local, given);
  const rejected = `AnythingLLM refused the request. Check that it has a workspace "${member.workspace}".`;
  const server = await localServer(host, member);
  const window = async (): Promise<number | undefined> => member.context_tokens;
  const wire = refusingOverflow(workspaceChat(member.workspace), window);
  return liveSeat(host, { member, server: { ...server, remedies: { ...server.remedies, rejected } }, window, wire });
}
