import { type Dirent, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { invalid, NexusError } from "../core/errors.ts";
import { LIMITS, mebibytes } from "../core/limits.ts";
import { contains, type Roots, realPath } from "../core/roots.ts";
import { isSecretPath } from "../evidence/secret-files.ts";

const NOT_SEARCHED = new Set([".git", "node_modules", "__pycache__", ".venv"]);
const MAX_ENTRIES = 200_000;

const refusal = (message: string): NexusError => new NexusError("tool_denied", message);

export type Entry = { path: string; name: string; folder: boolean; depth: number };

/** The one folder that tools work in. Every path is judged after its links are resolved. */
export class Workspace {
  readonly root: string;
  /** NEXUS's own state, and what the operator denied. */
  readonly closed: string[];

  constructor(folder: string, roots: Roots, deniedPaths: string[]) {
    this.root = realPath(folder);
    if (!statSync(this.root, { throwIfNoEntry: false })?.isDirectory()) {
      throw invalid(`The workspace ${folder} is not a folder. Name one that exists.`);
    }
    this.closed = [...Object.values(roots), ...deniedPaths].map((path) => realPath(resolve(this.root, path)));
  }

  /** The path as the user knows it. */
  name(path: string): string {
    return relative(this.root, path) || ".";
  }

  /** The real path, if tools may use it. */
  resolve(given: string): string {
    const path = realPath(resolve(this.root, given));
    if (!contains(this.root, path) || /^~(?:\/|$)/.test(given)) {
      throw refusal(`${given} is outside the workspace. Name a path inside it.`);
    }
    if (this.closed.some((closed) => contains(closed, path))) {
      throw refusal(`${given} is NEXUS's own state, or under deny_paths. Tools never reach it.`);
    }
    if (isSecretPath(this.name(path))) throw refusal(`${given} holds credentials. Tools never reach it.`);
    // Only a link that leads nowhere is still a link here, and where it would lead cannot be checked.
    if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
      throw refusal(`${given} is a link that leads nowhere. Name the file itself.`);
    }
    return path;
  }

  resolveForWriting(given: string): string {
    const path = this.resolve(given);
    if (this.name(path).toLowerCase().split(sep).includes(".git")) {
      throw refusal(`${given} is inside .git, where a change could run code later. Change it yourself.`);
    }
    return path;
  }

  /** The bytes of a text file. They are not scrubbed. */
  readText(path: string): Buffer {
    const stats = statSync(path);
    const name = this.name(path);
    if (!stats.isFile()) throw invalid(`${name} is not a file. List a folder with ls.`);
    if (stats.size > LIMITS.evidenceFileBytes) {
      throw invalid(`${name} is over ${mebibytes(LIMITS.evidenceFileBytes)}. Split it.`);
    }
    const bytes = readFileSync(path);
    if (bytes.includes(0)) throw invalid(`${name} is binary. Name a text file.`);
    return bytes;
  }

  /** What a folder holds, depth first and by name. Links are listed and never followed. */
  walk(folder: string, maxDepth = Number.POSITIVE_INFINITY): Entry[] {
    const entries: Entry[] = [];
    const visit = (parent: string, children: Dirent[], depth: number): void => {
      for (const child of children.sort((a, b) => (a.name < b.name ? -1 : 1))) {
        const path = join(parent, child.name);
        if (this.#hides(path, child)) continue;
        if (entries.push({ path, name: child.name, folder: child.isDirectory(), depth }) > MAX_ENTRIES) {
          throw invalid(`${this.name(folder)} holds over ${MAX_ENTRIES} entries. Name a smaller folder.`);
        }
        if (child.isDirectory() && depth < maxDepth && !NOT_SEARCHED.has(child.name)) {
          visit(path, childrenOf(path), depth + 1);
        }
      }
    };
    visit(folder, readdirSync(folder, { withFileTypes: true }), 1);
    return entries;
  }

  /** What the sandbox must cover: closed paths, and the credential files that a walk would pass over. */
  hiddenPaths(): string[] {
    const found = this.closed.filter((path) => contains(this.root, path));
    const visit = (parent: string): void => {
      for (const child of childrenOf(parent)) {
        const path = join(parent, child.name);
        if (this.#hides(path, child)) found.push(path);
        else if (child.isDirectory() && !NOT_SEARCHED.has(child.name)) visit(path);
      }
    };
    visit(this.root);
    return [...new Set(found)];
  }

  #hides(path: string, child: Dirent): boolean {
    return isSecretPath(child.isDirectory() ? `${child.name}/` : child.name) || this.closed.includes(path);
  }
}

/** A folder that may not be read counts as empty, so that it does not stop a search of the rest. */
function childrenOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
