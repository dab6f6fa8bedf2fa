import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { canonical } from "../../core/canonical.ts";
import { ls, read } from "../builtin/look.ts";
import type { Tool, ToolResult } from "../tool.ts";
import type { Toolbox } from "../toolbox.ts";
import type { Call, Step } from "./step.ts";

/** The type lets no tool that could change anything be run on a guess. */
export type Guess = { tool: Tool<"read">; path: string };

const MAX_GUESSES = 3;
const KEEP_MS = 30_000;
/** File times are coarse, so a file that changed this lately could change again and look the same. */
const SETTLED_MS = 2000;

function guessesAfter({ tool, args, text }: Step): Guess[] {
  const path = String(args.path ?? ".");
  const lines = text.split("\n").filter(Boolean);
  const reading = (paths: string[]): Guess[] => paths.map((each) => ({ tool: read, path: each }));
  if (tool === "read") return [...reading([path.replace(/\.\w+$/, ".test$&")]), { tool: ls, path: dirname(path) }];
  if (tool === "grep") return reading(lines.slice(0, 1).map((line) => line.replace(/:\d+: .*/, "")));
  if (tool === "glob") return reading(lines.slice(0, 2));
  if (tool !== "ls") return [];
  return reading(lines.filter((name) => /^(?:readme|index|main)\./i.test(name)).map((name) => join(path, name)));
}

/** Runs the likely next calls while a model thinks. It lasts for one request, which bounds what it holds. */
export class Predictor {
  readonly #toolbox: Toolbox;
  readonly #ready = new Map<string, { result: ToolResult; stamp: string; until: number }>();

  constructor(toolbox: Toolbox) {
    this.#toolbox = toolbox;
  }

  async prepare(last: Step, signal: AbortSignal): Promise<void> {
    for (const { tool, path } of last.status === "ok" ? guessesAfter(last).slice(0, MAX_GUESSES) : []) {
      const stamp = this.#stamp(path);
      if (!stamp) continue;
      const result = await this.#toolbox.call(tool.name, { path }, signal);
      this.#ready.set(canonical([tool.name, { path }]), { result, stamp, until: Date.now() + KEEP_MS });
    }
  }

  /** A result is served once, and only if nobody, in or outside NEXUS, has touched its file since. */
  take({ tool, args }: Call): ToolResult | undefined {
    const key = canonical([tool, args]);
    const entry = this.#ready.get(key);
    this.#ready.delete(key);
    return entry && Date.now() < entry.until && entry.stamp === this.#stamp(String(args.path))
      ? entry.result
      : undefined;
  }

  #stamp(given: string): string | undefined {
    try {
      const path = this.#toolbox.workspace.resolve(given);
      const { ino, size, ctimeMs } = statSync(path);
      return Date.now() - ctimeMs < SETTLED_MS ? undefined : `${path} ${ino} ${size} ${ctimeMs}`;
    } catch {
      return undefined;
    }
  }
}
