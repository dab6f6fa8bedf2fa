import * as z from "zod/mini";
import { AnyObject } from "../../core/fields.ts";
import { LIMITS } from "../../core/limits.ts";
import { ref } from "../../core/ref.ts";
import type { Member } from "../../models/member.ts";
import type { Task } from "../../models/task.ts";

/** Raise the number when a message changes, so that workers and callers of two versions never meet. */
export const PREFIX = "nexus1";

/** How many workers may find their model's server down before a call fails. */
export const ATTEMPTS = 3;

/** A seat's name on the queue. It has no endpoint: each worker knows where its own models are. */
export const seatName = ({ adapter_id, model_id }: Member): string =>
  model_id.startsWith(`${adapter_id}:`) ? model_id : `${adapter_id}:${model_id}`;

/** Each seat has a queue of its own, so that a worker only ever takes calls that it can answer. */
export const queueName = (seat: string): string => ref("seat", seat).slice(-32);

/** A call with no `request` asks for the seat's context window. */
export const Call = z.object({
  seat: z.string(),
  request: z.optional(
    z.object({
      messages: z.array(z.object({ role: z.enum(["system", "user", "assistant"]), content: z.string() })),
      schema: z.optional(AnyObject),
      task: z.custom<Task>((task) => task instanceof Object),
      outputCap: z.optional(z.int().check(z.positive())),
    }),
  ),
});

const Count = z.nullable(z.number().check(z.nonnegative()));
const Usage = z.object({
  calls: z.int().check(z.nonnegative()),
  input_tokens: Count,
  cached_tokens: Count,
  output_tokens: Count,
  cost_usd: Count,
});

export const Answer = z.object({
  window: z.optional(z.number().check(z.positive())),
  reply: z.optional(z.object({ text: z.string().check(z.maxLength(LIMITS.replyBytes)), usage: Usage })),
  failure: z.optional(
    z.object({ reason: z.string().check(z.regex(/^\w{1,64}$/)), message: z.string(), usage: z.optional(Usage) }),
  ),
});

export type Call = z.output<typeof Call>;
export type Answer = z.output<typeof Answer>;
