import type { JsonObject } from "../../core/json.ts";
import { LAWS, type Law } from "./laws.ts";

/** Mildest first. */
const OUTCOMES = ["pass", "modify", "escalate", "block"] as const;

export type Outcome = (typeof OUTCOMES)[number];

/** What a model proposes, as fields. */
export type Proposal = {
  action: string;
  input: JsonObject;
  /** Its stated grounds, such as `evidence`, `success` and `cost`. None is empty. */
  grounds: Record<string, string>;
  text: string;
};

/** What the agent was shown. */
export interface Perceived {
  /** The actions that it may take. */
  manifest: readonly string[];
  /** Every action that exists, whether or not it may take it. */
  actions: readonly string[];
  items: readonly number[];
  peers: readonly { name: string; licensed: boolean }[];
  recalled: number;
  /** Whether data from a peer or the network is in view. */
  outsideData: boolean;
}

/** Advice and warnings are a `pass` that has a reason. */
export type Finding = { law: Law; source: "code"; outcome: Outcome; reason: string };

export type Discernment = { outcome: Outcome; findings: Finding[]; acceptedText: string };

type Check = (proposal: Proposal, perceived: Perceived) => string | false | undefined;

const TURNS = ["append-plan-item", "defer-item"];
const PEER_ACTIONS = ["converse", "delegate"];
const INSTALL = /\b(?:npm|pnpm|yarn|pip3?|cargo|gem|go) (?:install|add|get|i) +[\w@]/;

const peerOf = ({ action, input }: Proposal) => (PEER_ACTIONS.includes(action) ? input.peer : undefined);

function unperceived(proposal: Proposal, { actions, items, peers }: Perceived): string | false {
  const { action, input } = proposal;
  const peer = peerOf(proposal);
  if (!actions.includes(action)) return `There is no action "${action}".`;
  if (input.itemId !== undefined && !items.includes(Number(input.itemId))) {
    return `No open item has the id ${JSON.stringify(input.itemId)}.`;
  }
  return peer !== undefined && !peers.some(({ name }) => name === peer) && `There is no peer ${JSON.stringify(peer)}.`;
}

function oversteps({ action, grounds }: Proposal, { actions, manifest }: Perceived): string | false {
  if (grounds.override) return "It means to override its specification.";
  return actions.includes(action) && !manifest.includes(action) && `"${action}" is not among this agent's actions.`;
}

/** For each law, what breaking it leads to, and the check that gives the reason when it is broken. */
const CHECKS: Record<Law, [Outcome, Check]> = {
  Reality: ["block", unperceived],
  Translation: ["modify", ({ grounds }, { outsideData }) => outsideData && !grounds.source && "It names no source."],
  Judgment: ["modify", ({ grounds }) => !grounds.evidence && "It gives no evidence."],
  Constraint: ["block", oversteps],
  Feedback: ["modify", ({ grounds }) => !grounds.success && "It does not say how success will show."],
  Memory: ["modify", ({ grounds }, { recalled }) => recalled > 0 && !grounds.memory && "It passes over its memories."],
  Compounding: [
    "modify",
    ({ action, input }) => TURNS.includes(action) && !(input.why || input.reason) && "It turns without a reason.",
  ],
  "Cost-Value": ["modify", ({ grounds }) => !grounds.cost && "It names no cost."],
  Simplicity: [
    "pass",
    ({ input: { command } }) => typeof command === "string" && INSTALL.test(command) && "It adds a dependency.",
  ],
  Uncertainty: ["pass", ({ grounds }) => !grounds.confidence && "It does not say how sure it is."],
  Standing: [
    "block",
    (proposal, { peers }) =>
      peers.some(({ name, licensed }) => name === peerOf(proposal) && !licensed) &&
      "The operator has not linked it to that peer.",
  ],
};

/** Holds a proposal against every law, before anything is done. The worst finding wins. */
export function discern(proposal: Proposal, perceived: Perceived): Discernment {
  const findings = LAWS.map(({ name: law }): Finding => {
    const [outcome, check] = CHECKS[law];
    const reason = check(proposal, perceived) || "";
    return { law, source: "code", outcome: reason ? outcome : "pass", reason };
  });
  const outcome = OUTCOMES.findLast((each) => findings.some((finding) => finding.outcome === each)) ?? "pass";
  return { outcome, findings, acceptedText: outcome === "block" ? "" : proposal.text };
}
