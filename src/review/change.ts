import { invalid } from "../core/errors.ts";
import { LIMITS, mebibytes } from "../core/limits.ts";
import type { Context } from "../core/operation.ts";
import { plural } from "../core/text.ts";
import type { Document } from "../evidence/document.ts";
import { isSecretPath } from "../evidence/secret-files.ts";
import { redact, type ScrubEvent, scrub, secretTypes } from "../scrubber/scrub.ts";
import { storeUploads } from "../world/documents.ts";
import { diffText, type FileChange, type Hunk, parseDiff } from "./diff.ts";
import type { Skipped } from "./record.ts";

function whySkipped({ path, hunks }: FileChange): string | undefined {
  if (isSecretPath(path)) return "secret files";
  return hunks.length === 0 ? "binary or without changed lines" : undefined;
}

/** Scrubbed without its marks, as the file itself would be, so that a key of many lines leaves a whole diff behind. */
function scrubbed(hunk: Hunk, events: ScrubEvent[]): Hunk {
  const cleaned = scrub(hunk.lines.map(({ text }) => `${text}\n`).join(""));
  for (const event of cleaned.events) events.push(event);
  const texts = cleaned.text.split("\n");
  const lines = hunk.lines.map((line, index) => ({ ...line, text: texts[index] ?? "" }));
  return { ...hunk, heading: redact(hunk.heading), lines };
}

/** Stores the part of a diff that seats may read, and says what that leaves out. */
export function storeChange(context: Context, diff: string): { change: Document; skipped: Skipped[] } {
  if (Buffer.byteLength(diff) > LIMITS.evidenceFileBytes)
    throw invalid(`The diff is over ${mebibytes(LIMITS.evidenceFileBytes)}. Review it in parts.`);
  const all = parseDiff(diff);
  if (all.length === 0) throw invalid("That is not a unified diff. Give the output of git diff or diff -u.");
  const skipped = all.flatMap((file) => {
    const why = whySkipped(file);
    return why ? { path: redact(file.path), why } : [];
  });
  const events: ScrubEvent[] = [];
  const files = all
    .filter((file) => !whySkipped(file))
    .map((file) => ({ ...file, hunks: file.hunks.map((hunk) => scrubbed(hunk, events)) }));
  if (events.length > 0)
    context.warn(`Redacted ${plural(events.length, "secret")} in the change (${secretTypes(events).join(", ")}).`);
  const [change] = storeUploads(context, [{ name: "change.diff", text: diffText(files) }]);
  return { change: change as Document, skipped };
}
