/** The columns and options of an FTS5 table that narrows a substring search. Lower-case its text first. */
export const TRIGRAM_TABLE =
  "fts5 (words, content = '', columnsize = 0, detail = none, tokenize = 'trigram case_sensitive 1')";

/** A query for the rows that hold every three-letter run of the text, or nothing if it is too short to have one. */
export function trigramQuery(text: string): string {
  const letters = [...text.slice(0, 128).toWellFormed()].slice(0, 64);
  const runs = letters.slice(2).map((_, at) => letters.slice(at, at + 3).join(""));
  return runs.map((run) => `"${run.replaceAll('"', '""')}"`).join(" ");
}
