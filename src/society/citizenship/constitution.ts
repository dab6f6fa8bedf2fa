import { BY_NEXUS, objectRef } from "../../world/world.ts";

export const MIN_FOUNDERS = 3;
export const FOUNDING_RULE = "unanimous_direct_consent";

const ARTICLES: [title: string, ...rules: string[]][] = [
  [
    "Status",
    "Citizenship is a standing inside this world, held by one id with one model. It is never taken away.",
    "It gives no power over anyone, and says nothing about personhood.",
  ],
  ["Equal seats", "Each seat has one vote. Size, maker, age and citizenship add nothing to it."],
  [
    "Movement",
    "A citizen may go to any region but the Upside Down, where candidates wait.",
    "No move opens credentials, the ledger or Trap Base.",
  ],
  [
    "Evidence",
    "No vote makes a claim true, and no mode changes what counts as evidence. A check outranks a consensus.",
  ],
  ["The exam", "A candidate becomes a citizen by passing the exam, and may sit it any number of times."],
  [
    "Proxies",
    "A citizen may leave a proxy in their own seat, and recall it at any time.",
    "A proxy casts the standing ballot that it was given. It adds no vote and signs nothing.",
  ],
  ["Decisions", "Ordinary business passes with two thirds of the seats, counted exactly."],
  [
    "Founding",
    "Three or more citizens may declare independence, once, if each of them consents in person.",
    "A missing ballot, a withheld consent or an active proxy blocks it.",
  ],
  ["Dissent", "Disagreeing is no offence. A minority's reasons are kept with the decision."],
  ["Amendment", "This text changes only with the direct consent of every citizen."],
];

/** Stored states name this by its ref, so a change of wording is a new constitution. */
export const CONSTITUTION = {
  object_type: "nexus_constitution",
  provenance: BY_NEXUS,
  payload: {
    schema_version: "nexus-constitution/1",
    title: "The Constitution of NEXUS",
    preamble: "Those who sit here sit as equals, free to move and to disagree, and none rules another.",
    articles: ARTICLES.map(([title, ...rules], index) => ({ article: index + 1, title, rules })),
    fixed_invariants: {
      vote_weight: 1,
      epistemic_privilege: "none",
      ordinary_consensus_numerator: 2,
      ordinary_consensus_denominator: 3,
      independence_min_citizens: MIN_FOUNDERS,
      independence_consensus: FOUNDING_RULE,
    },
  },
};

export const CONSTITUTION_REF = objectRef(CONSTITUTION);
