import { existsSync, mkdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { invalid } from "../core/errors.ts";
import type { Workspace } from "./workspace.ts";

/** `before` is absent for something new, and `after` for a folder. */
type Change = { path: string; before?: Buffer; after?: Buffer };

const DEPTH = 100;

/** The one way that tools change files. It is kept in memory, since old contents may hold secrets. */
export class UndoStack {
  readonly #workspace: Workspace;
  readonly #changes: Change[] = [];

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  async apply(change: Change): Promise<void> {
    await this.#replace(change.path, change.before, change.after);
    if (!change.after) mkdirSync(change.path, { recursive: true });
    if (this.#changes.push(change) > DEPTH) this.#changes.shift();
  }

  async undo(): Promise<string> {
    const change = this.#changes.pop();
    if (!change) throw invalid("There is no file change to undo. Shell commands cannot be undone.");
    const { path, before, after } = change;
    if (after) await this.#replace(path, after, before);
    else rmdirSync(this.#workspace.resolveForWriting(path));
    return `${before ? "Restored" : "Removed"} ${this.#workspace.name(path)}.`;
  }

  /** Time passes between a diff and the consent to it, so the path and its contents are checked again. */
  async #replace(path: string, expected: Buffer | undefined, wanted: Buffer | undefined): Promise<void> {
    const { default: writeAtomic } = await import("write-file-atomic");
    const same = existsSync(path) ? expected?.equals(readFileSync(path)) : !expected;
    if (!same || this.#workspace.resolveForWriting(path) !== path) {
      throw invalid(`${this.#workspace.name(path)} has changed in the meantime, so it was left alone. Read it again.`);
    }
    if (!wanted) return rmSync(path, { force: true });
    mkdirSync(dirname(path), { recursive: true });
    writeAtomic.sync(path, wanted);
  }
}
