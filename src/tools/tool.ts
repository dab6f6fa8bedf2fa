import * as z from "zod/mini";
import { NexusError } from "../core/errors.ts";
import { parseFields } from "../core/fields.ts";
import type { Host } from "../core/host.ts";
import type { ToolConfig } from "./config.ts";
import type { UndoStack } from "./undo.ts";
import type { Workspace } from "./workspace.ts";

/** `read` only looks at the workspace, `safe` changes nothing in it, and `dangerous` needs a person's consent. */
export type ToolClass = "read" | "safe" | "dangerous";

export interface ToolResult {
  status: "ok" | "denied" | "timeout" | "error";
  text: string;
  /** Of a command that ran. Null if a signal ended it. */
  exit_code?: number | null;
  /** Of a page that was fetched. */
  http_status?: number;
}

/** What a tool may reach. */
export interface Scope {
  host: Host;
  config: ToolConfig;
  workspace: Workspace;
  changes: UndoStack;
  signal: AbortSignal;
}

type Output = string | ToolResult | Promise<string | ToolResult>;

/** A call that has been checked and has done nothing yet. */
export interface Plan {
  /** What a person needs in order to consent: the command, or the diff. */
  details: string;
  run(): Output;
}

export interface Tool<Class extends ToolClass = ToolClass> {
  readonly name: string;
  readonly summary: string;
  readonly class: Class;
  /** The JSON Schema of its arguments. */
  parameters(): object;
  plan(args: object, scope: Scope): Plan | Promise<Plan>;
}

export const denied = (message: string): NexusError => new NexusError("tool_denied", message);

type Declaration<Input> = { name: string; summary: string; input: Input };

function declare<Class extends ToolClass, Input extends z.ZodMiniObject>(
  toolClass: Class,
  { name, summary, input }: Declaration<Input>,
  plan: (args: z.output<Input>, scope: Scope) => Plan | Promise<Plan>,
): Tool<Class> {
  return Object.freeze({
    name,
    summary,
    class: toolClass,
    parameters: () => z.toJSONSchema(input, { io: "input" }),
    plan: (args: object, scope: Scope) => plan(parseFields(input, args, { subject: name }), scope),
  });
}

const unasked =
  <Class extends "read" | "safe">(toolClass: Class) =>
  <Input extends z.ZodMiniObject>(
    tool: Declaration<Input> & { run(args: z.output<Input>, scope: Scope): Output },
  ): Tool<Class> =>
    declare(toolClass, tool, (args, scope) => ({ details: "", run: () => tool.run(args, scope) }));

export const readTool = unasked("read");
export const safeTool = unasked("safe");

export const dangerousTool = <Input extends z.ZodMiniObject>(
  tool: Declaration<Input> & { plan(args: z.output<Input>, scope: Scope): Plan | Promise<Plan> },
): Tool<"dangerous"> => declare("dangerous", tool, tool.plan);

/** Models and command lines write numbers as text as often as not. */
export const Count = (fallback: number, max: number) =>
  z._default(z.coerce.number().check(z.multipleOf(1, "must be a whole number"), z.gte(1), z.lte(max)), fallback);

export const Folder = z._default(z.string(), ".");
