import { grouped, plural } from "../core/text.ts";
import type { CastBallot } from "../council/ballots/ballot.ts";
import type { TrackRecord } from "../council/calibration.ts";
import { backed, ownVotes } from "../council/outcome.ts";
import { NO_DISPOSITION } from "../council/tally.ts";
import type { Verdict } from "../council/verdict.ts";
import { dollars } from "../models/price.ts";
import { ABSTAIN } from "../models/task.ts";
import type { Usage } from "../models/usage.ts";

/** A choice in words. */
export const choiceInWords = (choice: string, { kind }: Pick<Verdict, "kind">): string =>
  choice === ABSTAIN ? "cannot tell" : kind === "proposition" ? choice.replaceAll("_", " ") : choice;

/** The answer, or why there is none. */
export function headline(verdict: Verdict): string {
  const { answer, disposition, ruling } = verdict.result;
  if (answer !== null) return choiceInWords(answer, verdict);
  if (ruling === "accepted") return "ACCEPT, with or without changes";
  return disposition === NO_DISPOSITION ? "No answer: the seats are split." : "No answer: the seats cannot tell.";
}

/** How firm the answer is, such as "3 of 3, blind" or "2 of 3 after an exchange". */
export function firmness({ result, procedure, first_ballot }: Verdict): string {
  const { agreement, answer, ruling, tally } = result;
  const how = agreement.blind
    ? ", blind"
    : procedure === "hats"
      ? " after six rounds of discussion"
      : " after an exchange";
  if (answer === null) return `${plural(agreement.of, "seat")}${how}`;
  const before =
    first_ballot && procedure !== "hats"
      ? ` (${first_ballot.ballots.filter(({ choice }) => choice === answer).length} blind)`
      : "";
  const accepting = (tally.ACCEPT ?? 0) + (tally.ACCEPT_WITH_CHANGES ?? 0);
  const short = ruling === "undecided" && answer !== "TEST_FURTHER" ? "; short of two thirds" : "";
  const also = ruling === "accepted" && accepting > agreement.for ? `; ${accepting} accept in some form` : "";
  return `${agreement.for} of ${agreement.of}${how}${before}${short}${also}`;
}

/** The ballots behind the answer, with each seat's own reasons for it, and those against or abstaining. */
export function sides({ result, ballots, first_ballot, kind }: Verdict): {
  supporters: CastBallot[];
  dissenters: CastBallot[];
} {
  const own = ownVotes(ballots);
  const isFor = (ballot: CastBallot): boolean => result.answer !== null && backed(ballot).includes(result.answer);
  // The full open answer is on its author's first ballot; the second only judges the candidates.
  const proposal = (ballot: CastBallot): CastBallot =>
    (kind === "open" &&
      first_ballot?.ballots.find(
        ({ member_id, choice }) => member_id === ballot.member_id && choice === ballot.choice,
      )) ||
    ballot;
  const authors = kind === "open" ? (first_ballot?.ballots.filter(({ choice }) => choice === result.answer) ?? []) : [];
  return {
    supporters: authors.length > 0 ? authors : own.filter(isFor),
    dissenters: own.filter((ballot) => !isFor(ballot)).map(proposal),
  };
}

/** Seats that took no real part, each with the reason. */
export function missingSeats({ absent, not_asked, failsafe }: Verdict): { member_id: string; why: string }[] {
  const relieved = [
    ...failsafe.preexisting_replacements.map(({ member_id }) => member_id),
    ...failsafe.contained_at_ballot,
  ];
  return [
    ...absent.map(({ member_id, message }) => ({ member_id, why: message })),
    ...not_asked.map((member_id) => ({ member_id, why: "Not asked: it could no longer change the winner." })),
    ...relieved.map((member_id) => ({
      member_id,
      why: `Relieved by the Failsafe. To return it: nexus failsafe release ${member_id}`,
    })),
  ];
}

export function usageInWords({ calls, input_tokens, cached_tokens, output_tokens, cost_usd }: Usage): string {
  const cached = cached_tokens ? ` (${grouped(cached_tokens)} cached)` : "";
  const tokens =
    input_tokens &&
    output_tokens !== null &&
    `${grouped(input_tokens)} tokens in${cached}, ${grouped(output_tokens)} out`;
  const cost = cost_usd === null ? "cost unknown" : cost_usd > 0 && dollars(cost_usd);
  return [plural(calls, "call"), tokens, cost].filter(Boolean).join(" · ");
}

/** What the reader should know about who sat. */
export function rosterNotes({ roster }: Verdict): string[] {
  const remote = roster.filter((seat) => seat.remote).map(({ member_id }) => member_id);
  const notes = remote.length > 0 ? [`Sent off this machine to: ${remote.join(", ")}.`] : [];
  if (roster.every(({ actor_kind }) => actor_kind === "offline")) {
    notes.push("No model sat: the offline engine answered. To seat one, run nexus setup.");
  }
  if (roster.some(({ actor_kind }) => actor_kind === "mock"))
    notes.push("Mock seats read nothing; their votes are fixed.");
  return notes;
}

export const trackRecordInWords = ({ right, rows, data }: TrackRecord): string =>
  `At this level of agreement these seats were right on ${right} of ${plural(rows, "row")} of ${data}.`;
