// A review's receipt is checked by running this again. To change what it gives, start a new REVIEW_FORMAT.
import { shorten } from "../core/text.ts";
import { reachesTwoThirds, tally } from "../council/tally.ts";
import { terms } from "../evidence/terms.ts";
import type { FileChange } from "./diff.ts";
import type { Finding, Judging, Listing, Part, Report, ReviewResult } from "./record.ts";
import { rankOf } from "./severity.ts";

/** The text at each numbered line of each changed file. */
export type Lines = Map<string, Map<number, string>>;

type Signed = Report & { member_id: string };
/** Like reports. The first one words the finding. */
export type Merged = [Signed, ...Signed[]];

const NEAR_LINES = 3;
const CODE_CHARS = 200;

export function linesOf(files: FileChange[]): Lines {
  const lines: Lines = new Map();
  for (const { path, hunks } of files) {
    const texts = lines.get(path) ?? new Map<number, string>();
    lines.set(path, texts);
    // A removed line shares its number with the line that follows it, which then takes its place here.
    for (const hunk of hunks) for (const { number, text } of hunk.lines) texts.set(number, text);
  }
  return lines;
}

/** The changed file that a seat means, if just one can be meant and it has that line. */
function fileMeant(lines: Lines, { file, line }: Report): string | undefined {
  const name = file.replace(/^(?:[ab.]\/|\/)/, "");
  const exact = [file, name].find((path) => lines.has(path));
  const meant = exact ? [exact] : [...lines.keys()].filter((path) => name === "" || path.endsWith(`/${name}`));
  return meant.length === 1 ? meant.find((path) => lines.get(path)?.has(line)) : undefined;
}

/** Near each other and worded alike. Two different faults on one line stay two. */
function alike(a: Report, b: Report): boolean {
  if (a.file !== b.file || Math.abs(a.line - b.line) > NEAR_LINES) return false;
  const [first, second] = [new Set(terms(a.claim)), new Set(terms(b.claim))];
  const shared = [...first].filter((term) => second.has(term)).length;
  return (2 * shared) / (first.size + second.size) >= (a.line === b.line ? 0.4 : 0.6);
}

/** The reports that point at a line of the change, with like ones together. */
export function mergeReports(listings: Listing[], lines: Lines): Merged[] {
  const groups: Merged[] = [];
  for (const { member_id, reports } of listings) {
    for (const report of reports) {
      const file = fileMeant(lines, report);
      if (file === undefined) continue;
      const signed = { ...report, file, member_id };
      // A seat that lists two lines means two faults.
      const mayJoin = (group: Merged): boolean =>
        group.every((other) => other.member_id !== member_id || other.line === signed.line);
      const group = groups.find((each) => alike(each[0], signed) && mayJoin(each));
      if (group) group.push(signed);
      else groups.push([signed]);
    }
  }
  return groups;
}

export const findersOf = (group: Merged): string[] => [...new Set(group.map(({ member_id }) => member_id))];

function findingOf(group: Merged, index: number, ballots: Judging[], lines: Lines, seats: string[]): Finding {
  const [{ file, line, claim, severity }] = group;
  // Listing a finding endorses it, until the seat says otherwise.
  const opinions = seats.flatMap((member_id) => {
    const ballot = ballots.find((each) => each.member_id === member_id);
    const judged = ballot?.judgements.find(({ finding }) => finding === index);
    const listed = group.find((report) => report.member_id === member_id);
    if (judged) return { member_id, vote: judged.vote, reason: judged.reason };
    return listed ? { member_id, vote: listed.severity, reason: listed.claim } : [];
  });
  const ratings = opinions.flatMap(({ vote }) => (vote === "reject" ? [] : vote)).sort((a, b) => rankOf(a) - rankOf(b));
  const { endorse = 0 } = tally(opinions.map(({ vote }) => (vote === "reject" ? vote : "endorse"))).counts;
  return {
    file,
    line,
    // The lower median, so that no one seat can raise it.
    severity: ratings[(ratings.length - 1) >> 1] ?? severity,
    claim,
    status: reachesTwoThirds(endorse, seats.length) ? "confirmed" : endorse > 0 ? "unconfirmed" : "rejected",
    code: shorten(lines.get(file)?.get(line)?.trim() ?? "", CODE_CHARS),
    agreement: { for: endorse, of: seats.length },
    found_by: findersOf(group),
    opinions,
  };
}

const STATUS_ORDER: Finding["status"][] = ["confirmed", "unconfirmed", "rejected"];

const byWeight = (a: Finding, b: Finding): number =>
  STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status) ||
  rankOf(b.severity) - rankOf(a.severity) ||
  b.agreement.for - a.agreement.for;

/** Everything in a result follows from the change and from what the seats said. */
export function reviewResult(files: FileChange[], parts: Part[], seats: string[]): ReviewResult {
  const lines = linesOf(files);
  let dropped = 0;
  const findings = parts.flatMap(({ listings, ballots }) => {
    const groups = mergeReports(listings, lines);
    dropped += listings.flatMap(({ reports }) => reports).length - groups.flat().length;
    return groups.map((group, index) => findingOf(group, index, ballots, lines, seats));
  });
  const changed = files.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.lines.filter(({ mark }) => mark !== " ")));
  return { findings: findings.sort(byWeight), dropped, files: lines.size, changed_lines: changed.length };
}
