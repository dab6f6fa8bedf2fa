import type { ToolResult } from "../tool.ts";

export type Call = { tool: string; args: Record<string, unknown> };

export type Step = Call & ToolResult;
