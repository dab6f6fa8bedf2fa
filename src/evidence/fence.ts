import type { Excerpt } from "../models/task.ts";

const FENCE_TAG = /<(?=\/?(?:evidence|peer|candidate)\b)/gi;

/** Marks text as data in a prompt. Nothing inside can close the fence or open another. */
export const fence = (tag: "evidence" | "peer" | "candidate", label: string, text: string): string =>
  `<${tag} ${label.replace(/[<>\n]/g, " ")}>\n${text.replace(FENCE_TAG, "&lt;")}\n</${tag}>`;

export const fenceEvidence = (excerpts: Excerpt[]): string[] =>
  excerpts.map(({ name, text, line }) =>
    fence("evidence", `file="${name}"${line > 1 ? ` line="${line}"` : ""}`, text.trimEnd()),
  );
