import * as z from "zod/mini";
import { Text } from "../../core/fields.ts";
import { confine } from "../sandbox/run.ts";
import { denied, Folder, readTool, type Scope, safeTool, type ToolResult } from "../tool.ts";

const READING = ["status", "log", "show", "diff", "blame", "branch", "tag", "ls-files", "shortlog", "rev-parse"];

/** A repository's own settings can make any git command run a program, so git gets a sandbox that it cannot write. */
const runGit = (scope: Scope, args: string[]): Promise<ToolResult> =>
  confine(scope, {
    argv: ["git", "--no-pager", "--no-optional-locks", "-c", "safe.directory=*", ...args],
    cwd: scope.workspace.resolve("."),
    writable: false,
  })();

export const git = safeTool({
  name: "git",
  summary: `Read the repository, such as "log -5 --oneline". Allows: ${READING.join(", ")}.`,
  input: z.object({ command: Text }),
  run({ command }, scope) {
    const words = command.replace(/^\s*git\s+/, "").match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
    const args = words.map((word) => word.replace(/(["'])(.*?)\1/g, "$2"));
    if (!READING.includes(args[0] ?? "")) throw denied(`The git tool only reads (${READING.join(", ")}). Use shell.`);
    return runGit(scope, args);
  },
});

export const diff = readTool({
  name: "diff",
  summary: "Show what has changed since the last commit.",
  input: z.object({ path: Folder, staged: z._default(z.union([z.boolean(), z.stringbool()]), false) }),
  run: ({ path, staged }, scope) =>
    runGit(scope, ["diff", staged ? "--staged" : "HEAD", "--", scope.workspace.resolve(path)]),
});
