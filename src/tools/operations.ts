import * as z from "zod/mini";
import { AnyObject, Text } from "../core/fields.ts";
import { operation } from "../core/operation.ts";
import { sandboxProblem } from "./sandbox/probe.ts";
import { toolboxService } from "./shared-toolbox.ts";
import type { ToolResult } from "./tool.ts";

const response = ({ status, ...rest }: ToolResult) => ({
  status: status === "ok" ? "ok" : "failed",
  outcome: status,
  ...rest,
});

export const toolsList = operation({
  name: "tools.list",
  summary: "List the tools, each with its class and arguments.",
  input: z.object({}),
  run: async (_, context) => ({
    tools: (await context.use(toolboxService).list()).map((tool) => ({
      name: tool.name,
      class: tool.class,
      summary: tool.summary,
      parameters: tool.parameters(),
    })),
  }),
});

export const toolsCall = operation({
  name: "tools.call",
  summary: "Run one tool in the workspace. A dangerous one needs the operator's consent.",
  input: z.strictObject({ tool: Text, args: z._default(AnyObject, {}) }),
  run: async ({ tool, args }, context) => response(await context.use(toolboxService).call(tool, args, context.signal)),
});

export const toolsUndo = operation({
  name: "tools.undo",
  summary: "Take back the last file change that a tool made in this process.",
  input: z.object({}),
  run: async (_, context) => response(await context.use(toolboxService).undo()),
});

export const toolsSandbox = operation({
  name: "tools.sandbox",
  summary: "Check that commands can be confined on this machine.",
  input: z.object({}),
  async run(_, context) {
    const problem = await sandboxProblem(context, context.signal);
    return { status: problem ? "unavailable" : "ok", problem: problem ?? null };
  },
});
