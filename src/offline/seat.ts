import * as z from "zod/mini";
import { parseFields } from "../core/fields.ts";
import { Member } from "../models/member.ts";
import { pickBySeed } from "../models/pick.ts";
import type { Adapter, SeatRequest } from "../models/seat.ts";
import { FREE_CALL } from "../models/usage.ts";
import { METHOD_NAMES } from "./method-names.ts";
import type { MethodName } from "./methods.ts";
import { castBallot, findAnswers } from "./reader.ts";

const OfflineMember = z.object({ ...Member.shape, method: z._default(z.enum(METHOD_NAMES), "keywords") });

function say(method: MethodName, { task, messages }: SeatRequest): string {
  switch (task.type) {
    case "chat":
    case "phase": {
      const [best] = findAnswers(method, task.type === "chat" ? task.message : task.question, task.evidence);
      return best?.text ?? "I do not know: no sentence of the evidence answers this.";
    }
    case "ballot":
    case "endorse":
      return JSON.stringify(castBallot(method, task));
    case "pick":
      return pickBySeed(task.choices, [method, messages]);
    case "form":
      return task.blank;
  }
}

/** A seat with no model, which answers with a sentence of the evidence or not at all. */
export const offline: Adapter = (given) => {
  const member = parseFields(OfflineMember, given, { subject: given.member_id });
  return {
    member,
    kind: "offline",
    remote: false,
    window: async () => Number.POSITIVE_INFINITY,
    reply: async (request) => ({ text: say(member.method, request), usage: FREE_CALL }),
  };
};
