import * as z from "zod/mini";
import { parseFields } from "../core/fields.ts";
import { Member } from "../models/member.ts";
import { pickBySeed } from "../models/pick.ts";
import type { Adapter, SeatRequest } from "../models/seat.ts";
import { ABSTAIN } from "../models/task.ts";
import { FREE_CALL } from "../models/usage.ts";
import { castBallot } from "./council/ballot.ts";
import { METHOD_NAMES } from "./method-names.ts";
import type { MethodName } from "./reading/methods.ts";

/** About 12 MB. Reading takes some twenty times a text's size in memory, so of more it reads the best passages. */
const WINDOW_TOKENS = 4_000_000;

const OfflineMember = z.object({ ...Member.shape, method: z._default(z.enum(METHOD_NAMES), "keywords") });

async function say(method: MethodName, { task, messages }: SeatRequest): Promise<string> {
  switch (task.type) {
    case "chat":
    case "phase": {
      const question = task.type === "chat" ? task.message : task.question;
      const { choice, rationale } = await castBallot(method, {
        type: "ballot",
        kind: "open",
        question,
        options: [],
        evidence: task.evidence,
      });
      return choice === ABSTAIN ? `I do not know. ${rationale}` : choice;
    }
    case "ballot":
    case "endorse":
      return JSON.stringify(await castBallot(method, task));
    case "pick":
      return pickBySeed(task.choices, [method, messages]);
    case "form":
      return task.blank;
  }
}

/** A seat with no model, which answers with a computation, a sentence of the evidence, or not at all. */
export const offline: Adapter = (given) => {
  const member = parseFields(OfflineMember, given, { subject: given.member_id });
  return {
    member,
    kind: "offline",
    remote: false,
    window: async () => WINDOW_TOKENS,
    reply: async (request) => ({ text: await say(member.method, request), usage: FREE_CALL }),
  };
};
