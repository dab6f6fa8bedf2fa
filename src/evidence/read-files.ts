import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, normalize, resolve } from "node:path";
import { invalid } from "../core/errors.ts";
import { LIMITS, mebibytes } from "../core/limits.ts";
import type { Upload } from "./document.ts";
import { readDocument, Unreadable } from "./read-document.ts";
import { pathInScope, type Scope } from "./scope.ts";

const MAX_NAMED = 8;
const GLOB_PART = /[^/]*[*?[{].*$/s;

/** What has been read so far, and what was left out. */
class Gathering {
  readonly documents: Upload[] = [];
  readonly #warnings: string[] = [];
  readonly #skipped = new Map<string, string[]>();
  readonly #read = new Set<string>();
  #bytes = 0;

  get warnings(): string[] {
    const skips = [...this.#skipped].map(([why, names]) => {
      const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
      return `Skipped as ${why}: ${names.slice(0, MAX_NAMED).join(", ")}${more}.`;
    });
    return [...skips, ...this.#warnings];
  }

  skip(name: string, why: string): void {
    const names = this.#skipped.get(why) ?? [];
    names.push(name);
    this.#skipped.set(why, names);
  }

  async read(path: string, name: string): Promise<void> {
    if (this.#read.has(path)) return;
    const { text, warnings } = await readDocument(path, name);
    this.#read.add(path);
    if (!/\S/.test(text)) return this.skip(name, "empty");
    this.#bytes += Buffer.byteLength(text);
    if (this.#bytes > LIMITS.evidenceBytes)
      throw invalid(`The evidence is over ${mebibytes(LIMITS.evidenceBytes)} in all. Give less.`);
    if (this.documents.push({ name, text }) > LIMITS.evidenceFiles)
      throw invalid(`The evidence is over ${LIMITS.evidenceFiles} files. Name a smaller folder, or a glob.`);
    this.#warnings.push(...warnings);
  }
}

/** The files under a folder that match, and the folders that lead to them. */
async function matching(folder: string, pattern: string): Promise<Set<string>> {
  if (pattern.includes("..")) throw invalid(`The glob ${pattern} has ".." after a wildcard. Put it before.`);
  const { glob } = await import("tinyglobby");
  const paths = new Set<string>();
  for (const match of await glob(pattern, { cwd: folder, followSymbolicLinks: false, expandDirectories: false })) {
    for (let path = normalize(match); path !== dirname(path); path = dirname(path)) paths.add(path);
  }
  return paths;
}

async function readFolder(gathering: Gathering, named: string, pattern: string, scope: Scope): Promise<void> {
  const given = pathInScope(named, scope);
  const only = pattern ? await matching(given, pattern) : undefined;
  if (only?.size === 0) throw invalid(`No file matches ${named}${pattern}. Check the pattern.`);
  const { walk } = await import("./walk.ts");
  const folder = realpathSync.native(given);
  let taken = 0;
  for (const { path, skipped } of walk(folder, scope, only)) {
    const name = join(named, path);
    try {
      if (skipped) gathering.skip(name, skipped);
      else await gathering.read(join(folder, path), name).then(() => taken++);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      gathering.skip(name, error.kind);
    }
  }
  if (taken === 0) {
    const causes = gathering.warnings.join(" ") || "It is empty.";
    throw invalid(`${named}${pattern} gives no file to read. ${causes} Name the files that you mean.`);
  }
}

/** Reads files, folders and globs. Whatever is left out is named in `warnings`. */
export async function readEvidence(
  paths: string[],
  scope: Scope = {},
): Promise<{ documents: Upload[]; warnings: string[] }> {
  const gathering = new Gathering();
  for (const path of paths) {
    if (path === "") throw invalid("A path is empty. Name a file, a folder or a glob.");
    const exists = existsSync(resolve(scope.cwd ?? "", path));
    const pattern = exists ? "" : (GLOB_PART.exec(path)?.[0] ?? "");
    const named = path.slice(0, path.length - pattern.length);
    const full = pathInScope(named, scope);
    if (pattern || (exists && statSync(full).isDirectory())) await readFolder(gathering, named, pattern, scope);
    else await gathering.read(full, normalize(path));
  }
  return { documents: gathering.documents, warnings: gathering.warnings };
}
