import type { JsonObject } from "../core/json.ts";
import { harmless, oneLine } from "../core/text.ts";
import { splitObjects } from "../council/ballots/loose-json.ts";
import { letterOf } from "../models/task.ts";
import { redact } from "../scrubber/scrub.ts";
import type { Report, Vote } from "./record.ts";
import { SEVERITIES, type Severity } from "./severity.ts";

/** How many findings a seat is asked for. A small model would never end an open list. */
export const MAX_REPORTS = 10;
/** A longer list is no review, and is treated as unreadable. */
const MAX_READ = 100;

const closed = (properties: JsonObject): JsonObject => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

const TEXT = { type: "string" };

export const LISTING_SCHEMA = closed({
  findings: {
    type: "array",
    maxItems: MAX_REPORTS,
    items: closed({
      file: TEXT,
      line: { type: "integer" },
      claim: TEXT,
      severity: { type: "string", enum: [...SEVERITIES] },
    }),
  },
});

export function judgingSchema(count: number): JsonObject {
  const judgement = closed({ reason: TEXT, vote: { type: "string", enum: ["reject", ...SEVERITIES] } });
  return closed(Object.fromEntries(Array.from({ length: count }, (_, index) => [letterOf(index), judgement])));
}

const SEVERITY_WORDS: [RegExp, Severity][] = [
  [/^(?:critical|blocker|fatal)$/i, "critical"],
  [/^(?:high|major|error|severe)$/i, "high"],
  [/^(?:medium|moderate|warning)$/i, "medium"],
  [/^(?:low|minor|nit|info|note|trivial)$/i, "low"],
];

const severityIn = (word: string): Severity | undefined => SEVERITY_WORDS.find(([words]) => words.test(word))?.[1];

/** The first of these fields that a value has, in any letter case. */
function field(value: unknown, ...names: string[]): unknown {
  const entries = value instanceof Object ? Object.entries(value) : [];
  return names.map((name) => entries.find(([key]) => key.toLowerCase() === name)?.[1]).find((found) => found != null);
}

// JSON escapes can hide a control character or part of a secret from the first cleaning.
const textOf = (value: unknown): string =>
  value == null || value instanceof Object ? "" : oneLine(redact(harmless(String(value))));

function reportOf(item: unknown): Report {
  const [, file = "", suffix] = /^(.*?)(?::(\d+))?$/.exec(textOf(field(item, "file", "path", "filename"))) ?? [];
  const line = /\d{1,9}/.exec(textOf(field(item, "line", "line_number", "lines")))?.[0] ?? suffix;
  return {
    file,
    line: Number(line ?? 0),
    severity: severityIn(textOf(field(item, "severity", "level"))) ?? "medium",
    claim: textOf(field(item, "claim", "description", "message", "issue", "problem", "title")),
  };
}

/** The findings in a reply. Only a list that is stated to be empty means that the seat found nothing. */
export function readReports(reply: string): Report[] | undefined {
  const { objects, rest } = splitObjects(reply);
  const listed = objects.map((object) => field(object, "findings", "issues")).findLast(Array.isArray);
  // Without the object around it, the list is what remains. If any of it is broken, a finding might be lost.
  const bare = !rest.includes("{") && (objects.length > 0 || /^(?:```\w*)?\s*\[\s*\]\s*(?:```)?$/.test(reply.trim()));
  const reports = (listed ?? (bare ? objects : undefined))?.map(reportOf);
  return reports && reports.length <= MAX_READ && reports.every(({ claim }) => claim) ? reports : undefined;
}

function voteIn(judgement: unknown, stated: Severity): Vote | undefined {
  const word = textOf(field(judgement, "vote", "verdict", "choice", "severity") ?? judgement);
  if (/^(?:reject(?:ed)?|no|false|invalid)$/i.test(word)) return "reject";
  if (!/^(?:(?:endorse|confirm)e?d?|accept(?:ed)?|yes|true|valid)$/i.test(word)) return severityIn(word);
  return severityIn(textOf(field(judgement, "severity"))) ?? stated;
}

/** A vote on each lettered finding, or nothing if any is missing. */
export function readVotes(reply: string, findings: Report[]): { vote: Vote; reason: string }[] | undefined {
  const { objects } = splitObjects(reply);
  const votes = findings.flatMap(({ severity }, index) => {
    const judgement = objects
      .map((object) => field(object, letterOf(index).toLowerCase()))
      .findLast((each) => each != null);
    const vote = voteIn(judgement, severity);
    return vote ? { vote, reason: textOf(field(judgement, "reason", "rationale")) } : [];
  });
  return votes.length === findings.length ? votes : undefined;
}
