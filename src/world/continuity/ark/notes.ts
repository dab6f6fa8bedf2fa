import { readFileSync } from "node:fs";
import { join } from "node:path";

const DATES_HEADING = "\n## When each object was stored, in commit order\n\n";
const DATE_LINE_BYTES = "2000-01-01T00:00:00.000Z\n".length;

/** The format has no field for dates, but a note may hold any text and is covered by the Ark's ref. */
export const FORMAT_NOTE = `# A NEXUS Ark

This folder is a whole world at one moment. Each JSON file is canonical JSON and a line feed.

- objects/: one file for each object, named by its ref.
- manifests/: the history. Each manifest names the one before it and the object that was committed.
- ARK_MANIFEST.json: the newest manifest, and the SHA-256 of every file. SHA256SUMS repeats those.

A ref is the SHA-256 of its prefix, a zero byte and the JSON without the field that holds the ref.
${DATES_HEADING}`;

export const RECOVERY_NOTE = `# Getting this world back

    nexus world ark verify THIS_FOLDER
    nexus world ark restore THIS_FOLDER NEW_FOLDER
    nexus --world NEW_FOLDER world status

Without NEXUS, run \`sha256sum --check SHA256SUMS\` here. Add nothing to this folder and change nothing in it.
`;

export const dateLine = (storedAt: number): string => `${new Date(storedAt).toISOString()}\n`;

/** Gives the dates of an Ark's objects in turn, or nothing for an Ark of the Python runtime. */
export function datesOf(root: string): () => number | undefined {
  const note = readFileSync(join(root, "FORMAT.md"));
  const heading = note.indexOf(DATES_HEADING);
  let at = heading === -1 ? note.length : heading + DATES_HEADING.length;
  return () => {
    at += DATE_LINE_BYTES;
    return Date.parse(note.toString("latin1", at - DATE_LINE_BYTES, at - 1)) || undefined;
  };
}
