import { letterOf } from "../models/task.ts";
import type { CastBallot } from "./ballots/ballot.ts";
import { ownVotes } from "./outcome.ts";
import {
  candidatesPrompt,
  PHASES,
  paragraphs,
  passedOn,
  peersSaid,
  RECONSIDER,
  reasonsOf,
  restated,
} from "./prompts.ts";
import type { Procedure } from "./session.ts";
import type { Sitting } from "./sitting.ts";
import { isAnswer, tally } from "./tally.ts";

const agree = (ballots: CastBallot[]): boolean => new Set(ownVotes(ballots).map(({ choice }) => choice)).size <= 1;

/** Each seat reads the others' votes and reasons, without names, and votes again. */
async function exchange(sitting: Sitting, ballots: CastBallot[]): Promise<void> {
  const { question, form, documents } = sitting.matter;
  const positions = ownVotes(ballots).map((ballot) => {
    const option = form.options.indexOf(ballot.choice);
    const vote = option === -1 ? ballot.choice : `${letterOf(option)}. ${ballot.choice}`;
    return { member_id: ballot.member_id, text: `Vote: ${vote}\n${reasonsOf(ballot, documents)}` };
  });
  await sitting.ballot("exchange", (chair) => {
    const others = positions.filter(({ member_id }) => member_id !== chair.id).map(({ text }) => text);
    const lead = paragraphs(
      peersSaid(sitting.panel.shuffled(chair, "exchange", others)),
      restated(RECONSIDER, question, form),
    );
    return sitting.vote(chair, form, lead);
  });
}

/** Each seat backs every open answer that it holds right, and names the best. */
async function endorsement(sitting: Sitting, ballots: CastBallot[]): Promise<void> {
  const { question, documents } = sitting.matter;
  const proposals = ownVotes(ballots).filter(({ choice }) => isAnswer(choice));
  const candidates = proposals
    .filter((ballot, index) => proposals.findIndex(({ choice }) => choice === ballot.choice) === index)
    .map((ballot) => ({ answer: ballot.choice, reasons: reasonsOf(ballot, documents) }));
  await sitting.ballot("endorsement", (chair) => {
    const ordered = sitting.panel.shuffled(chair, "endorsement", candidates);
    const options = ordered.map(({ answer }) => answer);
    return sitting.vote(chair, { kind: "choice", options, endorse: true }, candidatesPrompt(question, ordered));
  });
}

async function vote(sitting: Sitting): Promise<void> {
  await sitting.ballot("ballot");
}

async function adaptive(sitting: Sitting): Promise<void> {
  const ballots = await sitting.ballot("ballot");
  if (!agree(ballots)) await (sitting.matter.form.kind === "open" ? endorsement : exchange)(sitting, ballots);
}

async function hats(sitting: Sitting): Promise<void> {
  for (const phase of Object.keys(PHASES) as (keyof typeof PHASES)[]) {
    const submissions = await sitting.phase(phase);
    for (const chair of sitting.panel.chairs) {
      const others = submissions
        .filter(({ member_id }) => member_id !== chair.id)
        .map(({ content }) => passedOn(content));
      chair.tell(peersSaid(sitting.panel.shuffled(chair, phase, others)));
    }
  }
  const { question, form } = sitting.matter;
  const ballots = await sitting.ballot("ballot", (chair) =>
    sitting.vote(chair, form, restated("Now vote.", question, form)),
  );
  if (form.kind === "open" && !agree(ballots)) await endorsement(sitting, ballots);
}

/** `vote`, asking the seats in the given order and only as many at a time as could settle it. */
export async function voteUntilDecided(sitting: Sitting, order: string[]): Promise<void> {
  const waiting = order.flatMap((id) => sitting.panel.chairs.filter((chair) => chair.id === id));
  const votes: CastBallot[] = [];
  while (waiting.length > 0) {
    const { counts } = tally(ownVotes(sitting.grouped(votes)).map(({ choice }) => choice));
    const [first = 0, second = 0] = Object.values(counts).sort((a, b) => b - a);
    if (first - second > waiting.length) break;
    const needed = Math.floor((waiting.length - (first - second)) / 2) + 1;
    votes.push(...(await sitting.panel.round("ballot", (chair) => sitting.vote(chair), waiting.splice(0, needed))));
  }
  for (const { id } of waiting) {
    sitting.notAsked.push(id);
    sitting.context.report?.({ type: "seat", member_id: id, state: "not asked" });
  }
  sitting.reveal(votes);
}

/** `turns` is the most times that a seat speaks, which decides how much of a window is kept free. */
export const PROCEDURE_STEPS: Record<Procedure, { run(sitting: Sitting): Promise<void>; turns: number }> = {
  vote: { run: vote, turns: 1 },
  adaptive: { run: adaptive, turns: 2 },
  hats: { run: hats, turns: 8 },
};
