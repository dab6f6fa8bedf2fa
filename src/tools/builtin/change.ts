import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import { Text } from "../../core/fields.ts";
import { plural } from "../../core/text.ts";
import { dangerousTool, type Plan, type Scope } from "../tool.ts";

const PLACEHOLDER = "<REDACTED:";
const DIFF_MS = 2000;

async function planChange(scope: Scope, path: string, before: Buffer | undefined, text: string): Promise<Plan> {
  const name = scope.workspace.name(path);
  const old = before?.toString() ?? "";
  if (before && text.includes(PLACEHOLDER) && !old.includes(PLACEHOLDER)) {
    throw invalid(`That would replace a secret in ${name} with its placeholder. Use edit on the other lines.`);
  }
  const { createTwoFilesPatch } = await import("diff");
  const patch = createTwoFilesPatch(before ? name : "/dev/null", name, old, text, "", "", { timeout: DIFF_MS });
  const after = Buffer.from(text);
  return {
    details: patch?.replace(/^(?:Index: .*\n)?=+\n/, "") ?? `All of ${name} is replaced with:\n${text}`,
    async run() {
      await scope.changes.apply({ path, before, after });
      return `Wrote ${name} (${plural(after.length, "byte")}).`;
    },
  };
}

export const write = dangerousTool({
  name: "write",
  summary: "Create a text file, or replace all of it.",
  input: z.object({ path: Text, content: z.string() }),
  plan({ path: given, content }, scope) {
    const path = scope.workspace.resolveForWriting(given);
    return planChange(scope, path, existsSync(path) ? scope.workspace.readText(path) : undefined, content);
  },
});

export const edit = dangerousTool({
  name: "edit",
  summary: "In a file, replace the one place that reads `old` with `new`.",
  input: z.object({ path: Text, old: Text, new: z.string() }),
  plan(args, scope) {
    const path = scope.workspace.resolveForWriting(args.path);
    const before = scope.workspace.readText(path);
    if (!isUtf8(before)) throw invalid(`${args.path} is not UTF-8, and an edit would damage it. Convert it first.`);
    const text = before.toString();
    const inFileStyle = (part: string): string => (text.includes("\r\n") ? part.replace(/\r?\n/g, "\r\n") : part);
    const parts = text.split(inFileStyle(args.old));
    if (parts.length === 1)
      throw invalid(`That text is not in ${args.path}. Read the file, and copy the text exactly.`);
    if (parts.length > 2) {
      throw invalid(`That text is in ${args.path} ${parts.length - 1} times. Include more of what surrounds it.`);
    }
    return planChange(scope, path, before, parts.join(inFileStyle(args.new)));
  },
});

export const mkdir = dangerousTool({
  name: "mkdir",
  summary: "Create a folder.",
  input: z.object({ path: Text }),
  plan({ path: given }, { workspace, changes }) {
    const path = workspace.resolveForWriting(given);
    if (existsSync(path)) throw invalid(`${given} exists already. Use it as it is.`);
    return {
      details: `Create the folder ${workspace.name(path)}`,
      run: () => changes.apply({ path }).then(() => `Created ${workspace.name(path)}/.`),
    };
  },
});
