import { service } from "../../core/host.ts";
import type { Context } from "../../core/operation.ts";
import { guardsFor } from "../../council/guards/guards.ts";
import type { Role, Society } from "../../council/society.ts";
import { askSeat } from "../../models/ask-seat.ts";
import { type Message, type RawReply, type Seat, SeatFailure, type SeatRequest } from "../../models/seat.ts";

export const rolesService = service(() => new Map<Role, { configured: object; seat: Seat }>());

const briefed = (messages: readonly Message[], brief: string): Message[] =>
  messages.map((message, index) => (index === 0 ? { ...message, content: `${message.content}\n\n${brief}` } : message));

/** The local model's wording, or the fixed text if it fails or trips a guard. */
async function worded(context: Context, model: Seat, request: SeatRequest, fixed: RawReply, modeId: string) {
  const brief = `You stand in for an absent seat. Reply in its spirit, which is: ${fixed.text}`;
  const { task, signal } = request;
  try {
    const { text, usage } = await askSeat(model, { messages: briefed(request.messages, brief), task, signal });
    const usable = text && !guardsFor(modeId).some((guard) => guard.flags(text));
    return { text: usable ? text : fixed.text, usage };
  } catch (error) {
    if (!(error instanceof SeatFailure)) throw error;
    context.warn(`The ${model.member.member_id} model failed, so the fixed text was used. ${error.message}`);
    return fixed;
  }
}

export const voice: Society["voice"] = async (context, role, standIn, modeId) => {
  const model = context.use(rolesService).get(role)?.seat;
  if (!model) return standIn;
  return {
    ...standIn,
    // Its words can no longer be replayed.
    kind: "model",
    async reply(request) {
      const fixed = await standIn.reply(request);
      const isProse = request.task.type === "chat" || request.task.type === "phase";
      return isProse ? worded(context, model, request, fixed, modeId) : fixed;
    },
  };
};
