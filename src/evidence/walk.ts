import { type Dirent, existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { contains } from "../core/roots.ts";
import { isClosed, type Scope } from "./scope.ts";
import { isSecretPath } from "./secret-files.ts";

/** A file to read, or a file or folder that is left out and why. `path` is relative to the folder walked. */
export type Found = { path: string; skipped?: string };

type Rules = { folder: string; patterns: Ignore };

const NOT_THE_USERS = new Set(["node_modules", ".git", ".hg", ".svn", ".venv", "__pycache__"]);

function rulesIn(folder: string): Rules[] {
  const file = join(folder, ".gitignore");
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return [];
  return [{ folder, patterns: ignore({ allowRelativePaths: true }).add(readFileSync(file, "utf8")) }];
}

/** As in git, the nearest file that speaks of a path decides. */
function isIgnored(rules: Rules[], path: string, isFolder: boolean): boolean {
  const verdicts = rules.map(({ folder, patterns }) => patterns.test(relative(folder, path) + (isFolder ? "/" : "")));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** The rules above a folder in its repository. Whoever names an ignored folder wants it, so none apply to that. */
function rulesAbove(top: string): Rules[] {
  const parents: string[] = [];
  for (let folder = top; !existsSync(join(folder, ".git")); folder = dirname(folder)) {
    if (folder === dirname(folder)) return [];
    parents.unshift(dirname(folder));
  }
  const rules = parents.flatMap(rulesIn);
  return isIgnored(rules, top, true) ? [] : rules;
}

/** Everything under a folder, in name order. With `only`, just those relative paths and the folders that lead to them. */
export function* walk(folder: string, scope: Scope, only?: Set<string>): Generator<Found> {
  const top = realpathSync.native(folder);

  function whySkipped(entry: Dirent, path: string, rules: Rules[]): string | undefined {
    if (NOT_THE_USERS.has(entry.name)) return "dependencies or version control";
    if (isClosed(scope, path) || ((!entry.isDirectory() || entry.name[0] === ".") && isSecretPath(entry.name)))
      return "secret";
    if (isIgnored(rules, path, entry.isDirectory())) return "listed in .gitignore";
    if (entry.isSymbolicLink()) {
      return existsSync(path) && contains(top, realpathSync.native(path))
        ? "a link within the folder"
        : "a link that leads out";
    }
    return entry.isFile() || entry.isDirectory() ? undefined : "not a regular file";
  }

  function* visit(current: string, inherited: Rules[]): Generator<Found> {
    let entries: Dirent[];
    try {
      entries = readdirSync(current, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch {
      return yield { path: relative(top, current) + sep, skipped: "not readable" };
    }
    const rules = [...inherited, ...rulesIn(current)];
    for (const entry of entries) {
      const full = join(current, entry.name);
      const path = relative(top, full);
      if (only && !only.has(path)) continue;
      const skipped = whySkipped(entry, full, rules);
      if (!entry.isDirectory()) yield { path, skipped };
      else if (skipped) yield { path: path + sep, skipped };
      else yield* visit(full, rules);
    }
  }

  yield* visit(top, rulesAbove(top));
}
