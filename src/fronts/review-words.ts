import { plural, shorten } from "../core/text.ts";
import type { Finding, Review } from "../review/record.ts";

export const withStatus = ({ result }: Review, wanted: Finding["status"]): Finding[] =>
  result.findings.filter(({ status }) => status === wanted);

export function reviewHeadline(review: Review): string {
  if (review.parts === 0) return "Nothing was reviewed: the change has no lines that seats may read.";
  const confirmed = withStatus(review, "confirmed").length;
  const unconfirmed = withStatus(review, "unconfirmed").length;
  const lead = confirmed === 0 ? "No confirmed finding" : plural(confirmed, "confirmed finding");
  return unconfirmed === 0 ? lead : `${lead}, ${unconfirmed} unconfirmed`;
}

/** What was read, and by how many. */
export function reviewScope({ subject, result, roster, parts }: Review): string {
  const size = `${plural(result.changed_lines, "changed line")} in ${plural(result.files, "file")}`;
  return [subject, parts > 1 ? `${size}, read in ${parts} parts` : size, plural(roster.length, "seat")].join(" · ");
}

/** Such as "3 of 3 (2 found it blind)". */
export const support = ({ agreement, found_by }: Finding): string =>
  `${agreement.for} of ${agreement.of} (${found_by.length} found it blind)`;

export const objections = ({ opinions }: Finding): string[] =>
  opinions.flatMap(({ member_id, vote, reason }) =>
    vote === "reject" ? `${member_id} disagrees${reason ? `: ${reason}` : "."}` : [],
  );

/** What the reader should know besides the findings. */
export function reviewNotes(review: Review): string[] {
  const { result, absent, parts, roster, skipped, warnings } = review;
  const rejected = withStatus(review, "rejected").length;
  const remote = roster.filter((seat) => seat.remote).map(({ member_id }) => member_id);
  return [
    ...absent.map(
      ({ member_id, message, part }) => `${member_id} was absent${parts > 1 ? ` in part ${part}` : ""}: ${message}`,
    ),
    ...[...new Set(skipped.map(({ why }) => why))].map((cause) => {
      const paths = skipped.filter(({ why }) => why === cause).map(({ path }) => path);
      return `Not reviewed, as ${cause}: ${shorten(paths.join(", "), 400)}.`;
    }),
    result.dropped > 0 && `Dropped ${plural(result.dropped, "finding")} that pointed at no line of the change.`,
    rejected > 0 && `No seat stood by ${plural(rejected, "other finding")} on a second look.`,
    ...warnings,
    remote.length > 0 && `Sent off this machine to: ${remote.join(", ")}.`,
  ].filter((note) => note !== false);
}
