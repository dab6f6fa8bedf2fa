import * as z from "zod/mini";
import { parseFields, Text } from "../../core/fields.ts";
import type { Host } from "../../core/host.ts";
import { protect } from "../../scrubber/scrub.ts";
import { liveSeat } from "../live-seat.ts";
import { liveFields } from "../member.ts";
import { Endpoint } from "../origins.ts";
import { type Adapter, SeatFailure } from "../seat.ts";
import { chatCompletions } from "../wires/chat-completions.ts";
import { ollamaChat } from "../wires/ollama.ts";

const OllamaMember = z.object({ ...liveFields(120, 1800), model: z.optional(Text), endpoint: Endpoint(11434) });

const OpenAiLocalMember = z.strictObject({
  ...liveFields(180, 1800),
  model: z.optional(Text),
  endpoint: Endpoint(8000),
  credential_env: z.optional(z.string().check(z.regex(/^[A-Za-z_]\w*$/, "must be the name of a variable"))),
  mcp_plugins: z.optional(z.array(z.unknown()).check(z.maxLength(0, "must be empty for this adapter"))),
});

function bearerFrom({ env }: Host, variable: string | undefined): Record<string, string> {
  if (!variable) return {};
  const credential = env[variable]?.trim();
  if (!credential)
    throw new SeatFailure("credential_unavailable", `${variable} is not set. Export the server's key in it.`);
  protect(credential);
  return { authorization: `Bearer ${credential}` };
}

export const ollama: Adapter = (given, host) => {
  const member = parseFields(OllamaMember, given, { subject: given.member_id });
  const wire = ollamaChat(member.model ?? member.model_id, member.max_output_tokens, member.context_tokens);
  return liveSeat(host, { member, origin: member.endpoint, wire });
};

export const openaiLocal: Adapter = (given, host) => {
  const member = parseFields(OpenAiLocalMember, given, { subject: given.member_id });
  const wire = chatCompletions(member.model ?? member.model_id, member.max_output_tokens);
  return liveSeat(host, {
    member,
    origin: member.endpoint,
    wire,
    headers: () => bearerFrom(host, member.credential_env),
  });
};
