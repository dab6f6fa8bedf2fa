import { join } from "node:path";
import { service } from "../../core/host.ts";
import { Database } from "../../store/database.ts";
import type { Call, Step } from "../../tools/loop/step.ts";

export type Recipe = { trigger: string; steps: Call[]; uses: number; successes: number };

/** What a model wrote into a file suited that day's file, so a run that wrote one is never a recipe. */
const REPEATABLE = new Set(["read", "ls", "tree", "glob", "grep", "sysinfo", "diff", "git", "shell"]);
const PATH = /(?<!\S)(?:[\w.-]*\/[\w./-]*|[\w-]+(?:\.[\w-]+)*\.[a-z]\w*)(?=,?(?:\s|$))/i;
const SLOT = "$FILE";
const MOST = 50;
const KEPT = 40;

const normal = (request: string): string =>
  request
    .replace(/\b(?:please|can you|could you|the)\b|[?!.]{1,3}$/gi, " ")
    .replace(/\s+/g, " ")
    .trim();

const swap = (steps: Call[], from: string, to: string): Call[] =>
  steps.map(({ tool, args }) => ({ tool, args: args.path === from ? { ...args, path: to } : args }));

/** Runs of tools that worked, kept so that the same request needs no model next time. */
class Recipes {
  readonly #db: Database;

  constructor(folder: string) {
    this.#db = new Database(join(folder, "recipes.sqlite"), {
      schema: `CREATE TABLE recipes (
        trigger TEXT PRIMARY KEY COLLATE NOCASE, steps TEXT NOT NULL, uses INTEGER NOT NULL, successes INTEGER NOT NULL)`,
    });
  }

  learn(request: string, run: Step[]): void {
    if (run.length < 2 || !run.every(({ tool, status }) => status === "ok" && REPEATABLE.has(tool))) return;
    const words = normal(request);
    const calls = run.map(({ tool, args }) => ({ tool, args }));
    const [path = ""] = PATH.exec(words) ?? [];
    const general = swap(calls, path, SLOT);
    // A path becomes a slot only where it is a whole argument, never inside a command.
    const hasSlot = path !== "" && JSON.stringify(general).includes(SLOT) && !JSON.stringify(general).includes(path);
    const [trigger, steps] = hasSlot ? [words.replace(PATH, () => SLOT), general] : [words, calls];
    this.#db.transaction(() => {
      this.#db.run("INSERT OR REPLACE INTO recipes VALUES (?, ?, 1, 1)", trigger, JSON.stringify(steps));
      this.#db.run(`DELETE FROM recipes WHERE (SELECT count(*) FROM recipes) > ${MOST} AND rowid NOT IN (
        SELECT rowid FROM recipes ORDER BY 2 * successes - uses DESC, rowid DESC LIMIT ${KEPT})`);
    });
  }

  /** The steps for a request that is worded as one that worked, whichever file it names. */
  find(request: string): Pick<Recipe, "trigger" | "steps"> | undefined {
    const words = normal(request);
    const [path = ""] = PATH.exec(words) ?? [];
    const row = this.#db.get<{ trigger: string; steps: string }>(
      "SELECT trigger, steps FROM recipes WHERE trigger IN (?, ?)",
      words,
      words.replace(PATH, () => SLOT),
    );
    return row && { trigger: row.trigger, steps: swap(JSON.parse(row.steps), SLOT, path) };
  }

  used(trigger: string, worked: boolean): void {
    this.#db.run(
      "UPDATE recipes SET uses = uses + 1, successes = successes + ? WHERE trigger = ?",
      Number(worked),
      trigger,
    );
  }

  list(): Recipe[] {
    return this.#db
      .all<Omit<Recipe, "steps"> & { steps: string }>("SELECT * FROM recipes ORDER BY successes DESC")
      .map((row) => ({ ...row, steps: JSON.parse(row.steps) }));
  }

  close(): void {
    this.#db.close();
  }
}

export const recipesService = service(
  ({ roots }) => new Recipes(roots.memory),
  (recipes) => recipes.close(),
);
