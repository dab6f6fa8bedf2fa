import { execFile } from "node:child_process";
import { lstatSync, readFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { errorCode, invalid } from "../core/errors.ts";
import { LIMITS, mebibytes } from "../core/limits.ts";
import { realPath } from "../core/roots.ts";
import { oneLine, plural, shorten } from "../core/text.ts";
import { isClosed, pathInScope, type Scope } from "../evidence/scope.ts";
import { diffText } from "./diff.ts";

export interface ChangeRequest {
  /** A folder of the repository. */
  repo: string;
  /** A commit or a range. Default: what is not yet committed. */
  rev?: string;
  /** Git pathspecs that narrow the change. */
  paths?: string[];
  signal?: AbortSignal;
}

type Git = (...args: string[]) => Promise<string>;
type Change = { diff: string; subject: string; warnings: string[] };

/** The same diff whatever the user's settings, and no program of the repository's choosing is run to make it. */
const SETTINGS = ["--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "core.quotePath=false"];
const PLAIN = ["--no-color", "--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/", "-M", "-U8"];

const tooLarge = () => invalid(`The change is over ${mebibytes(LIMITS.evidenceFileBytes)}. Narrow it with --path.`);

const gitIn =
  (cwd: string, signal?: AbortSignal): Git =>
  async (...args) => {
    try {
      const options = { cwd, signal, maxBuffer: LIMITS.evidenceFileBytes };
      return (await promisify(execFile)("git", [...SETTINGS, ...args], options)).stdout;
    } catch (error) {
      signal?.throwIfAborted();
      if (errorCode(error) === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") throw tooLarge();
      if (errorCode(error)) throw invalid("git could not be run there. Check the folder, or give a diff.");
      const [cause = ""] = String((error as { stderr?: string }).stderr).split("\n");
      throw invalid(
        `git says: ${cause.replace(/^fatal: |\.$/g, "")}. Name a commit or range of a repository, or give a diff.`,
      );
    }
  };

/** A file that git does not track yet, as a diff that adds it. */
function addition(folder: string, path: string): string {
  const stats = lstatSync(join(folder, path));
  const bytes = stats.isFile() && stats.size <= LIMITS.evidenceFileBytes ? readFileSync(join(folder, path)) : undefined;
  const text = bytes && !bytes.includes(0) ? bytes.toString().replace(/\r?\n$/, "") : "";
  const lines = text.split(/\r?\n/).map((line, index) => ({ mark: "+" as const, number: index + 1, text: line }));
  const hunks = text ? [{ oldStart: 0, newStart: 1, heading: "", lines }] : [];
  return diffText([{ path: oneLine(path), deleted: false, hunks }]);
}

async function uncommitted(git: Git, options: string[], paths: string[], scope: Scope, base: string): Promise<Change> {
  const head = await git("rev-parse", "--verify", "HEAD").catch(() => git("hash-object", "-t", "tree", devNull));
  let diff = await git("diff", ...options, head.trim(), "--", ...paths);
  const naming = scope.roots ? [] : ["--full-name"];
  const others = await git("ls-files", "-z", "--others", "--exclude-standard", ...naming, "--", ...paths);
  const untracked = others
    .split("\0")
    .filter((path) => path && !path.startsWith("../") && !isClosed(scope, join(base, path)));
  if (untracked.length > LIMITS.evidenceFiles)
    throw invalid(
      `Over ${LIMITS.evidenceFiles} files are untracked. Add them to .gitignore, or narrow it with --path.`,
    );
  for (const path of untracked) {
    diff += addition(base, path);
    if (diff.length > LIMITS.evidenceFileBytes) throw tooLarge();
  }
  const included = `The change includes ${plural(untracked.length, "untracked file")}: ${shorten(untracked.join(", "), 300)}.`;
  return { diff, subject: "uncommitted changes", warnings: untracked.length > 0 ? [included] : [] };
}

async function committed(git: Git, options: string[], paths: string[], rev: string): Promise<Change> {
  // With a colon it would name a file, which might lie outside the scope.
  if (/^-|:/.test(rev)) throw invalid(`"${rev}" is not a commit or a range. Give one such as HEAD or main...HEAD.`);
  if (rev.includes(".."))
    return { diff: await git("diff", ...options, rev, "--", ...paths), subject: rev, warnings: [] };
  const commit = `${rev}^{commit}`;
  const [diff, title] = await Promise.all([
    git("show", "-m", "--first-parent", "--format=", "--no-show-signature", ...options, commit, "--", ...paths),
    git("log", "-1", "--no-show-signature", "--format=%h %s", commit, "--"),
  ]);
  return { diff, subject: shorten(`commit ${oneLine(title)}`, 200), warnings: [] };
}

/** A change from git. In a scope with `roots`, only what lies in the folder `repo`. */
export async function readChange({ repo, rev, paths = [], signal }: ChangeRequest, scope: Scope = {}): Promise<Change> {
  const folder = realPath(pathInScope(repo, scope));
  const git = gitIn(folder, signal);
  const top = (await git("rev-parse", "--show-toplevel")).trim();
  const options = [...PLAIN, "--submodule=short", scope.roots ? "--relative" : "--no-relative"];
  const specs = paths.length > 0 ? paths : [scope.roots ? "." : ":/"];
  const change = rev
    ? await committed(git, options, specs, rev)
    : await uncommitted(git, options, specs, scope, scope.roots ? folder : top);
  if (change.diff.trim()) return change;
  throw invalid(
    rev
      ? `${rev} changes nothing${paths.length > 0 ? " in those paths" : ""}. Name another commit or range.`
      : "Nothing is uncommitted. Name a commit or a range, such as HEAD or main...HEAD.",
  );
}
