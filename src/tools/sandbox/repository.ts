import { lstatSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { contains, realPath } from "../../core/roots.ts";

/** The path that one of git's pointer files holds, if it is such a file. */
function pointedAt(folder: string, name: string): string | undefined {
  const file = join(folder, name);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > 4096) return undefined;
  const written = readFileSync(file, "utf8").replace(/^gitdir: /, "");
  return realPath(resolve(folder, written.trim()));
}

/** A tool could have written `.git`, so it counts only if what it names lies outside and points back at it. */
function sharedRepository(root: string): string | undefined {
  const own = pointedAt(root, ".git");
  if (!own || contains(root, own) || !lstatSync(own, { throwIfNoEntry: false })?.isDirectory()) return undefined;
  const shared = pointedAt(own, "gitdir") === join(root, ".git") ? pointedAt(own, "commondir") : undefined;
  return shared && contains(shared, own) && !contains(shared, root) ? shared : undefined;
}

/** The workspace's `.git`, and in a linked worktree the repository that it belongs to. */
export function repositoryPaths(root: string): string[] {
  const path = join(root, ".git");
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats && !stats.isSymbolicLink() ? [path, sharedRepository(root) ?? []].flat() : [];
}
