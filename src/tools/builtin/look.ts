import { lstatSync, statSync } from "node:fs";
import { arch, availableParallelism, freemem, release, totalmem, type } from "node:os";
import { relative } from "node:path";
import { runInNewContext } from "node:vm";
import * as z from "zod/mini";
import { errorCode, invalid } from "../../core/errors.ts";
import { Text } from "../../core/fields.ts";
import { MIB } from "../../core/limits.ts";
import { plural, shorten } from "../../core/text.ts";
import { redact } from "../../scrubber/scrub.ts";
import { Count, Folder, readTool } from "../tool.ts";
import type { Entry, Workspace } from "../workspace.ts";

const MAX_LISTED = 500;
const MAX_READ_CHARS = 200_000;
const SEARCH_MS = 10_000;

const listing = (lines: string[], most = MAX_LISTED): string =>
  (lines.length > most ? [...lines.slice(0, most), `[${plural(lines.length - most, "more line")}]`] : lines).join("\n");

const label = ({ name, folder }: Entry): string => (folder ? `${name}/` : name);

/** The whole file is scrubbed first, since one line of a key does not look like a key. */
const scrubbedLines = (workspace: Workspace, path: string): string[] =>
  redact(new TextDecoder().decode(workspace.readText(path)))
    .replace(/\r?\n$/, "")
    .split(/\r?\n/);

/** Patterns are written as in .gitignore, so `*.ts` matches at any depth. */
async function filesMatching(workspace: Workspace, folder: string, pattern: string): Promise<string[]> {
  const { default: ignore } = await import("ignore");
  const matcher = ignore({ allowRelativePaths: true }).add(pattern.replace(/^\.\//, "/"));
  const files = workspace.walk(folder).flatMap(({ path, folder }) => (folder ? [] : [path]));
  return inTime(() => files.filter((path) => matcher.ignores(relative(folder, path))));
}

/** A pattern can take for ever to match, and only the engine can interrupt it. */
function inTime<Result>(work: () => Result): Result {
  try {
    return runInNewContext("work()", { work }, { timeout: SEARCH_MS });
  } catch (error) {
    if ((error as { code?: string }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw invalid(`The search took over ${SEARCH_MS / 1000} s. Use a simpler pattern or a smaller folder.`);
  }
}

export const read = readTool({
  name: "read",
  summary: "Read a text file, from line `offset`, at most `limit` lines.",
  input: z.object({ path: Text, offset: Count(1, 1e9), limit: Count(2000, 1e9) }),
  run({ path, offset, limit }, { workspace }) {
    const lines = scrubbedLines(workspace, workspace.resolve(path));
    if (offset > lines.length) throw invalid(`${path} has only ${plural(lines.length, "line")}. Lower the offset.`);
    return shorten(listing(lines.slice(offset - 1), limit), MAX_READ_CHARS);
  },
});

export const ls = readTool({
  name: "ls",
  summary: "List a folder.",
  input: z.object({ path: Folder }),
  run: ({ path }, { workspace }) => listing(workspace.walk(workspace.resolve(path), 1).map(label)),
});

export const tree = readTool({
  name: "tree",
  summary: "List a folder and the folders in it.",
  input: z.object({ path: Folder, depth: Count(3, 32) }),
  run: ({ path, depth }, { workspace }) =>
    listing(workspace.walk(workspace.resolve(path), depth).map((entry) => "  ".repeat(entry.depth - 1) + label(entry))),
});

export const glob = readTool({
  name: "glob",
  summary: "Find files by name, such as *.md or src/**/*.ts.",
  input: z.object({ pattern: Text, path: Folder }),
  async run({ pattern, path }, { workspace }) {
    const files = await filesMatching(workspace, workspace.resolve(path), pattern);
    return listing(files.map((file) => workspace.name(file)));
  },
});

function toRegExp(pattern: string): RegExp {
  try {
    return new RegExp(pattern, /\p{Lu}/u.test(pattern.replace(/\\./g, "")) ? "" : "i");
  } catch {
    throw invalid(
      "The pattern is not a regular expression. Put a backslash before each bracket that is meant as text.",
    );
  }
}

export const grep = readTool({
  name: "grep",
  summary: "Find the lines that match a regular expression. One in lower case matches any case.",
  input: z.object({ pattern: Text, path: Folder, glob: z._default(z.string(), "") }),
  async run({ pattern, path, glob }, { workspace }) {
    const wanted = toRegExp(pattern);
    const start = workspace.resolve(path);
    const files = statSync(start).isDirectory() ? await filesMatching(workspace, start, glob || "*") : [start];
    const linesOf = (file: string): string[] => {
      try {
        return lstatSync(file).isFile() ? scrubbedLines(workspace, file) : [];
      } catch (error) {
        if (file === start || !errorCode(error)) throw error;
        return [];
      }
    };
    const hitsIn = (file: string): string[] =>
      linesOf(file).flatMap((line, index) =>
        wanted.test(line) ? [`${workspace.name(file)}:${index + 1}: ${shorten(line.trim(), 300)}`] : [],
      );
    return listing(inTime(() => files.flatMap(hitsIn)));
  },
});

export const sysinfo = readTool({
  name: "sysinfo",
  summary: "Describe this machine.",
  input: z.object({}),
  run: () =>
    [
      `System: ${type()} ${release()} (${arch()})`,
      `Processors: ${availableParallelism()}`,
      `Memory: ${Math.round(freemem() / MIB)} of ${Math.round(totalmem() / MIB)} MiB free`,
      `Node: ${process.version}`,
    ].join("\n"),
});
