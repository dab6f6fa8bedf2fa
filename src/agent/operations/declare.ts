import * as z from "zod/mini";
import type { JsonObject } from "../../core/json.ts";
import { type Context, operation } from "../../core/operation.ts";
import { scrubJson } from "../../scrubber/scrub-json.ts";
import { Name } from "../spec.ts";
import type { Agent } from "../store/agent.ts";
import { openAgent } from "../store/agents.ts";

/** What the operator types goes into prompts and the trace, so its secrets are removed on the way in. */
export function scrubbed<Input>({ warn }: Context, input: Input): Input {
  const { value, summary } = scrubJson(input as JsonObject);
  if (summary.changed) warn(`A secret was removed (${summary.secret_types.join(", ")}). An agent never sees one.`);
  return value as Input;
}

export const Why = z._default(z.string().check(z.maxLength(2000)), "");

/** An operation on one agent, which the field `name` names. */
export function agentOperation<
  const Title extends string,
  Shape extends z.core.$ZodLooseShape,
  Output extends object,
>(declared: {
  name: Title;
  summary: string;
  input: Shape;
  writes?: boolean;
  run(agent: Agent, input: z.output<z.ZodMiniObject<Shape>>, context: Context): Output | Promise<Output>;
}) {
  return operation({
    ...declared,
    input: z.object({ name: Name, ...declared.input }) as z.ZodMiniObject<{ name: typeof Name } & Shape>,
    async run(input, context): Promise<Output> {
      const agent = await openAgent(context, (input as { name: string }).name);
      return declared.run(agent, scrubbed(context, input) as z.output<z.ZodMiniObject<Shape>>, context);
    },
  });
}
