import { invalid } from "../../core/errors.ts";
import { isJsonObject, type Json } from "../../core/json.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Context } from "../../core/operation.ts";
import type { CastBallot } from "../../council/ballots/ballot.ts";
import { groupAnswers } from "../../council/ballots/group-answers.ts";
import { readBallot } from "../../council/ballots/read.ts";
import { type RosterChoice, resolveMembers } from "../../seats/roster.ts";
import { type Question, textIn } from "../questions.ts";
import { cellOf, type Row } from "../tables/table.ts";

function objectIn(cell: Json | undefined): Json | undefined {
  try {
    return typeof cell === "string" ? JSON.parse(cell) : cell;
  } catch {
    return undefined;
  }
}

/** A row's recorded replies by model. In CSV the cell holds them as JSON. */
export function repliesIn(row: Row): Map<string, Json> {
  const replies = objectIn(cellOf(row, "replies"));
  return new Map(isJsonObject(replies) ? Object.entries(replies) : []);
}

/** The recorded models that stand for the chosen seats, or nothing if those seats must be called. */
export function recordedRoster(context: Context, choice: RosterChoice, recorded: string[]): string[] | undefined {
  if (recorded.length === 0) return undefined;
  const modelsOf = (some: RosterChoice): string[] => resolveMembers(context, some).map(({ model_id }) => model_id);
  const listed = `The recorded models are: ${recorded.slice(0, LIMITS.seats).join(", ")}.`;
  const named = [
    ...(choice.council ? modelsOf({ seats: [], council: choice.council }) : []),
    ...choice.seats.flatMap((name) => {
      if (recorded.includes(name)) return name;
      if (name.includes(":") || name === "offline") return modelsOf({ seats: [name] });
      throw invalid(`"${name}" is neither a seat nor a recorded model. ${listed}`);
    }),
  ];
  const missing = named.filter((name) => !recorded.includes(name));
  if (missing.length > 0 && missing.length === named.length) return undefined;
  if (missing.length > 0)
    throw invalid(`${missing[0]} has no recorded replies. Name only recorded models, or none. ${listed}`);
  const roster = named.length > 0 ? [...new Set(named)] : recorded;
  if (roster.length > LIMITS.seats)
    throw invalid(`Over ${LIMITS.seats} models are recorded. Name the ones to compare.`);
  return roster;
}

/** The ballots in a row's replies, read as a live Council reads them, though nobody can be asked to restate one. */
export function recordedBallots(row: Row, question: Question, roster: string[]): CastBallot[] {
  const replies = repliesIn(row);
  if (!roster.some((model) => replies.has(model)))
    throw invalid('The row has none of these models in "replies". Add them.');
  const ballots = roster.flatMap((member_id) => {
    const ballot = readBallot(textIn(replies.get(member_id)), question);
    return ballot ? { member_id, ...ballot } : [];
  });
  return question.kind === "open" ? groupAnswers(ballots) : ballots;
}
