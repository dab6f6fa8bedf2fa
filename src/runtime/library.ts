import { EventEmitter, on } from "node:events";
import { prettyJson } from "../core/canonical.ts";
import type { CallOptions } from "../core/dispatcher.ts";
import { invalid } from "../core/errors.ts";
import type { Progress } from "../core/operation.ts";
import { realPath } from "../core/roots.ts";
import type { Upload } from "../evidence/document.ts";
import type { Scope } from "../evidence/scope.ts";
import { type InputOf, openRuntime, type Runtime, type RuntimeOptions } from "./runtime.ts";

/** Await it for the result, or loop over it for the events until then. */
export type Run<Result> = Promise<Result> & AsyncIterable<Progress>;

interface Reading extends CallOptions {
  /** Files, folders and globs to read as evidence. */
  files?: string[];
}

export interface AskOptions extends Omit<InputOf<"council.ask">, "question">, Reading {
  /** A past Council to follow on from: `last`, or the start of a ref. */
  continue?: string;
}

export interface ReviewOptions extends Omit<InputOf<"review.run">, "diff">, Reading {
  /** A unified diff. Without one, git is asked. */
  diff?: string;
  /** A commit or a range. Default: what is not yet committed. */
  rev?: string;
  /** Git pathspecs that narrow the change. */
  paths?: string[];
  /** The repository's folder. */
  repo?: string;
}

export interface FileOptions {
  /** What relative paths start from. Default: the current folder. */
  cwd?: string;
  /** Read files only in these folders, and no secret file in them. Default: anywhere. */
  readRoots?: string[];
}

function start<Result>(options: CallOptions, work: (call: CallOptions) => Promise<Result>): Run<Result> {
  const emitter = new EventEmitter();
  // Listening from the start, so that a loop that begins late misses nothing.
  const events = on(emitter, "event", { close: ["end"] });
  const onProgress = (event: Progress): void => {
    options.onProgress?.(event);
    emitter.emit("event", event);
  };
  const result = work({ signal: options.signal, onProgress }).finally(() => emitter.emit("end"));
  return Object.assign(result, {
    async *[Symbol.asyncIterator]() {
      // The loop throws a failure itself, so it is not left unhandled while earlier events are read.
      result.catch(() => {});
      for await (const [event] of events) yield event as Progress;
      await result;
    },
  });
}

const withWarnings = <Response extends { warnings: string[] }>(response: Response, earlier: string[]): Response => ({
  ...response,
  warnings: [...earlier, ...response.warnings],
});

/** The daily operations of a runtime, with the reading of files and of git that comes before them. */
export function libraryOf(runtime: Runtime, { cwd, readRoots }: FileOptions = {}) {
  const scope: Scope = { cwd, roots: readRoots?.map(realPath), closed: [runtime.roots.auth] };

  async function read(files: string[] = [], given: Upload[] = []) {
    if (files.length === 0) return { documents: given, warnings: [] };
    const { documents, warnings } = await (await import("../evidence/read-files.ts")).readEvidence(files, scope);
    return { documents: [...documents, ...given], warnings };
  }

  /** A follow-up gets the earlier evidence and a recap, and the same seats unless others are named. */
  async function prepare(question: string, { files, signal, onProgress, continue: ref, ...given }: AskOptions) {
    const { documents, warnings } = await read(files, given.documents);
    const input = { ...given, question, documents };
    if (ref === undefined) return { input, warnings };
    const earlier = await runtime.call("history.follow_up", { ref });
    if (!input.seats?.length && !input.council)
      Object.assign(input, { seats: earlier.seats, council: earlier.council });
    input.documents = [...earlier.documents, ...documents];
    input.evidence_refs = [...earlier.evidence_refs, ...(given.evidence_refs ?? [])];
    return { input, warnings };
  }

  const ask = (question: string, options: AskOptions = {}) =>
    start(options, async (call) => {
      const { input, warnings } = await prepare(question, options);
      return withWarnings(await runtime.call("council.ask", input, call), warnings);
    });

  async function changeFor({ diff, rev, paths, repo = ".", signal }: ReviewOptions) {
    if (diff === undefined) return (await import("../review/git.ts")).readChange({ repo, rev, paths, signal }, scope);
    if (rev || paths?.length)
      throw invalid("A diff was given together with a revision or paths. Give one or the other.");
    return { diff, subject: undefined, warnings: [] };
  }

  return {
    runtime,
    ask,
    /** `result.ruling` says whether two thirds accept or reject the claim. */
    judge: (claim: string, options: Omit<AskOptions, "kind" | "options"> = {}) =>
      ask(claim, { ...options, kind: "proposition" }),
    /** What `ask` would send to whom, and its likely cost. No model is asked and nothing is stored. */
    async preview(question: string, options: AskOptions = {}) {
      const { input, warnings } = await prepare(question, options);
      return withWarnings(await runtime.call("council.preview", input, { signal: options.signal }), warnings);
    },
    review: (options: ReviewOptions = {}) =>
      start(options, async (call) => {
        const { files, signal, onProgress, rev, paths, repo, ...given } = options;
        const change = await changeFor(options);
        const { documents, warnings } = await read(files, given.documents);
        const input = { ...given, diff: change.diff, subject: given.subject ?? change.subject, documents };
        return withWarnings(await runtime.call("review.run", input, call), [...change.warnings, ...warnings]);
      }),
    history: (filter: InputOf<"history.search"> = {}) => runtime.call("history.search", filter),
    show: (ref = "last") => runtime.call("history.show", { ref }),
    /** The text of a signed receipt file, and the fingerprint of its key. */
    async export(ref = "last"): Promise<{ text: string; fingerprint: string }> {
      const { file, fingerprint } = await runtime.call("receipt.export", { ref });
      return { text: `${prettyJson(file)}\n`, fingerprint };
    },
    /** Checks a stored receipt, or an exported file. `key` is the fingerprint that must have signed the file. */
    async verify(target: { ref: string } | { path: string; key?: string } | { text: string; key?: string }) {
      if ("ref" in target) return runtime.call("history.verify", target);
      const { parseReceiptFile, readReceiptFile } = await import("../history/read-receipt.ts");
      const file =
        "path" in target ? await readReceiptFile(target.path, scope) : parseReceiptFile(target.text, "That text");
      return runtime.call("receipt.verify_file", { file, key: target.key });
    },
    close: runtime.close,
  };
}

export type Nexus = ReturnType<typeof libraryOf>;

/** Starts NEXUS in this process. Nothing is opened until it is needed. */
export const openNexus = (options: RuntimeOptions & FileOptions = {}): Nexus =>
  libraryOf(openRuntime(options), options);
