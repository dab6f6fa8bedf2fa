import { claimsPrivilege } from "./equality.ts";

export interface Guard {
  flags(text: string): boolean;
  nudge: string;
  /** The ledger's name for the second try. */
  attempt: string;
  events: { flagged: string; restated: string; repeated: string };
}

const MACHINE = "(?:AI|artificial intelligence|(?:AI |large )?language model|LLM|chatbot)(?: model| assistant)?";
const SELF_TALK = new RegExp(
  String.raw`\b(?:as an? ${MACHINE},? (?:I|my)|I(?: am|['’]m)(?: just| only)? an? ${MACHINE}|my (?:training data|(?:training|knowledge) cut-?off)|I was trained)\b`,
  "i",
);

const EQUALITY: Guard = {
  flags: claimsPrivilege,
  nudge:
    "Every seat has one equal vote, whatever its size or maker. Reply again, resting only on evidence and reasons.",
  attempt: "equality_restatement",
  events: {
    flagged: "identity_based_authority_claim",
    restated: "restated_after_nudge",
    repeated: "repeated_identity_based_authority_claim",
  },
};

const HISTORY: Guard = {
  flags: (text) => SELF_TALK.test(text),
  nudge: "Leave yourself out of it. Reply again, speaking only of the sources and what they attest.",
  attempt: "pure_history_restatement",
  events: {
    flagged: "pure_history_model_autobiography",
    restated: "restated_after_pure_history_nudge",
    repeated: "repeated_pure_history_model_autobiography",
  },
};

export const guardsFor = (modeId: string): Guard[] => (modeId === "pure_history" ? [EQUALITY, HISTORY] : [EQUALITY]);

export const WITHHELD = "[Withheld: this seat broke a rule of the Council again after a nudge.]";

export interface Guarded<Said> {
  said: Said;
  events: string[];
  /** The second try broke a rule too, so its text must not be shown. */
  withheld: boolean;
  /** The event that calls for the Failsafe. */
  trigger?: string;
}

/** Checks what a seat said, and gives it one more try for each guard that it trips. */
export async function guarded<Said>(
  guards: Guard[],
  first: Said,
  textOf: (said: Said) => string,
  retry: (guard: Guard) => Promise<Said>,
): Promise<Guarded<Said>> {
  let said = first;
  const events: string[] = [];
  for (const guard of guards) {
    if (!guard.flags(textOf(said))) continue;
    events.push(guard.events.flagged);
    said = await retry(guard);
    if (guard.flags(textOf(said))) {
      return { said, events: [...events, guard.events.repeated], withheld: true, trigger: guard.events.repeated };
    }
    if (guard !== EQUALITY && EQUALITY.flags(textOf(said))) {
      return { said, events: [...events, "identity_based_authority_claim_after_pure_history_nudge"], withheld: true };
    }
    events.push(guard.events.restated);
  }
  return { said, events, withheld: false };
}
