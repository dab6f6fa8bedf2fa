import { ref } from "../../core/ref.ts";
import { reachesTwoThirds, tally } from "../../council/tally.ts";
import { trapError } from "../errors.ts";
import type { Incident } from "../incident.ts";
import { own, replay, type Validated } from "./challenge.ts";

const CHOICES = ["USEFUL", "USEFUL_WITH_CHANGES", "NOT_USEFUL"];

const supports = (choice: string | undefined): boolean => choice !== "NOT_USEFUL";

function decide({ defenders }: Incident, ballots: Record<string, string>, reporters: string[]) {
  const cast = Object.entries(ballots);
  if (
    cast.length !== defenders.length ||
    !cast.every(([id, choice]) => defenders.includes(id) && CHOICES.includes(choice))
  )
    throw trapError("utility_invalid_ballots", `Give each of ${defenders.join(", ")} one of: ${CHOICES.join(", ")}.`);
  const choices = Object.values(ballots);
  const supporting_votes = choices.filter(supports).length;
  const accepted = reachesTwoThirds(supporting_votes, defenders.length);
  if (reporters.some((id) => !defenders.includes(id) || supports(ballots[id]) === accepted))
    throw trapError(
      "utility_invalid_minority_report",
      "Only defenders on the losing side file reports. Remove the rest.",
    );
  const counts = { ...Object.fromEntries(CHOICES.map((choice) => [choice, 0])), ...tally(choices).counts };
  return { ballots, counts, supporting_votes, total_votes: defenders.length, accepted };
}

/** The incident's one vote on whether a program is useful. An accepted program is kept, and never run again. */
export function holdUtilityVote(
  incident: Incident,
  validation_ref: string,
  ballots: Record<string, string>,
  minority_reports: Record<string, string>,
) {
  const { submission_ref, validation } = own<Validated>(incident, "yaml_validation", validation_ref);
  const decision = decide(incident, ballots, Object.keys(minority_reports));
  const ineligible = trapError("candidate_not_eligible", "That program is not valid. Submit a corrected one.");
  if (!validation?.valid_and_executes) throw ineligible;
  if (incident.voted) throw trapError("utility_vote_already_decided", "This incident has had its vote. Close it.");

  const result = incident.write(() => {
    const execution = replay(incident, validation_ref);
    if (!execution.matches) throw ineligible;
    for (const [defender_id, choice] of Object.entries(ballots)) {
      const ballot = { validation_ref, defender_id, choice };
      const commitment = ref("ballot", ballot);
      incident.put("utility_ballot_commitment", { defender_id, commitment });
      incident.put("utility_ballot_reveal", { ...ballot, commitment });
    }
    const decision_ref = incident.put("release_decision", { validation_ref, ...decision, minority_reports });
    if (!decision.accepted) return { execution, utility: { decision_ref, decision, candidate_ref: null } };
    const inert = { quarantine_status: "INERT_CANDIDATE", execution_enabled: false };
    const { program_sha256 } = validation;
    const candidate_ref = incident.put("candidate_artifact", {
      submission_ref,
      decision_ref,
      program_sha256,
      ...inert,
    });
    incident.base.records.advance(incident.id, "RELEASE_ELIGIBLE", "utility_vote_accepted");
    return { execution, utility: { decision_ref, decision, candidate_ref } };
  });
  incident.voted = true;
  return { status: decision.accepted ? "accepted" : "rejected", ...result };
}
