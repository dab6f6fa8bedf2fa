import { edit, mkdir, write } from "./builtin/change.ts";
import { diff, git } from "./builtin/git.ts";
import { glob, grep, ls, read, sysinfo, tree } from "./builtin/look.ts";
import { shell } from "./builtin/shell.ts";
import type { Tool } from "./tool.ts";

/** The tools that may be run on a guess. The type lets no other class in. */
export const READ_TOOLS: readonly Tool<"read">[] = [read, ls, tree, glob, grep, sysinfo, diff];

export const BUILT_IN: readonly Tool[] = [...READ_TOOLS, git, write, edit, mkdir, shell];
