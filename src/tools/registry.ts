import { edit, mkdir, write } from "./builtin/change.ts";
import { calculator, convert, hash } from "./builtin/compute.ts";
import { fetchPage } from "./builtin/fetch.ts";
import { diff, git } from "./builtin/git.ts";
import { notes, todos } from "./builtin/lists.ts";
import { glob, grep, ls, read, sysinfo, tree } from "./builtin/look.ts";
import { shell } from "./builtin/shell.ts";
import type { Tool } from "./tool.ts";

export const BUILT_IN: readonly Tool[] = [
  ...[read, ls, tree, glob, grep, sysinfo, diff],
  ...[git, calculator, convert, hash, notes, todos, fetchPage],
  ...[write, edit, mkdir, shell],
];
