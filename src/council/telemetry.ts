import { type Double, double } from "../core/json.ts";
import { oneLine } from "../core/text.ts";
import { tally } from "./tally.ts";

type Measure = number | Double;

const measure = (value: number): Measure => double(Number(value.toFixed(12)) + 0);

function entropy(counts: number[]): Measure {
  const total = counts.reduce((sum, count) => sum + count, 0);
  return measure(counts.reduce((bits, count) => bits + (count / total) * Math.log2(total / count), 0));
}

function jaccardDistance(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared += 1;
  return a.size + b.size === 0 ? 0 : 1 - shared / (a.size + b.size - shared);
}

function phaseMetrics(submissions: { content: string }[]) {
  const texts = submissions.map(({ content }) => oneLine(content.normalize("NFKC").toUpperCase().toLowerCase()));
  const vocabularies = texts.map((text) => new Set(text.match(/[\p{L}\p{N}_]+/gu)));
  const distances = vocabularies.flatMap((a, index) => vocabularies.slice(index + 1).map((b) => jaccardDistance(a, b)));
  const counts = [...new Set(texts)].map((text) => texts.filter((other) => other === text).length);
  return {
    member_count: texts.length,
    unique_exact_response_count: counts.length,
    exact_response_entropy_bits: entropy(counts),
    mean_pairwise_lexical_jaccard_distance: measure(
      distances.reduce((sum, each) => sum + each, 0) / (distances.length || 1),
    ),
  };
}

/** How far the seats differ. It describes a session and has no say in it. */
export function telemetryOf(
  phases: Record<string, { content: string }[]>,
  ballots: { choice: string }[],
  minority: number,
) {
  const { counts } = tally(ballots.map(({ choice }) => choice));
  return {
    schema_version: "nexus-council-telemetry/1",
    ballot_metrics: {
      member_count: ballots.length,
      choice_counts: counts,
      unique_choice_count: Object.keys(counts).length,
      shannon_entropy_bits: entropy(Object.values(counts)),
      minority_report_count: minority,
      minority_member_fraction: measure(minority / (ballots.length || 1)),
    },
    phase_metrics: Object.fromEntries(
      Object.entries(phases).map(([phase, submissions]) => [phase, phaseMetrics(submissions)]),
    ),
  };
}

export type Telemetry = ReturnType<typeof telemetryOf>;
