import * as z from "zod/mini";
import { invalid, NexusError } from "../../core/errors.ts";
import { Prose } from "../../core/fields.ts";
import type { JsonObject } from "../../core/json.ts";
import { ref } from "../../core/ref.ts";
import { shorten } from "../../core/text.ts";
import { type Done, ItemId, itemNamed, type Moment, ownAction } from "../cycle/own-action.ts";
import { deferItem } from "../jobs/deferral.ts";
import type { PeerHook } from "../jobs/hooks.ts";
import { appendItem, type Item, readyItems } from "../jobs/plan.ts";
import { callPeer } from "./links.ts";

const SILENCE_CYCLES = 5;

/** Gives the peer's answer to `then`. A silent peer defers the item instead. */
async function approach(
  { cycle, intend }: Moment,
  item: Item,
  [peer, tool, args]: [peer: string, tool: string, args: object],
  then: (answer: JsonObject) => Done,
): Promise<Done> {
  intend();
  try {
    return then(await callPeer(cycle.context, cycle.agent, peer, tool, args));
  } catch (error) {
    if (!(error instanceof NexusError) || error.code !== "peer_silent") throw error;
    const test = { kind: "cycle_after" as const, cycle: cycle.number + SILENCE_CYCLES };
    cycle.stage(() =>
      deferItem(cycle.agent, item, { reason: error.message, condition: `${peer} is tried again soon.`, test }),
    );
    return { result: "exec_error", output: error.message };
  }
}

const refused = (peer: string, { reason }: JsonObject): Done => ({
  result: "denied",
  output: `${peer} refused: ${shorten(String(reason ?? "it gave no reason"), 300)}`,
});

export const delegate = ownAction({
  name: "delegate",
  summary:
    "Hand an item's work to a linked peer. It is done when `file` exists in the peer's workspace. The item waits for it.",
  input: z.object({ peer: z.string(), itemId: ItemId, task: Prose(2000), file: Prose(1024) }),
  social: true,
  run({ peer, itemId, task, file }, moment) {
    const { cycle, work } = moment;
    const { agent } = cycle;
    const item = itemNamed(work, itemId);
    if (!readyItems(work.items).includes(item)) throw invalid(`Item ${item.blocked_by} must pass first.`);
    const key = ref("delegation", [peer, itemId, task, file]).slice(-32);
    const hooks = [{ name: "file_exists", args: { path: file, minBytes: 1 } }];
    const job = { key, title: shorten(task, 200), items: [{ description: task, completion_check: { hooks } }] };
    return approach(moment, item, [peer, "delegate", { job }], (answer) => {
      if (answer.accepted !== true) return refused(peer, answer);
      cycle.stage(() => {
        const hook: PeerHook = { name: "peer_job_closed", args: { peer, key } };
        const tracking = { description: `${peer} finishes: ${task}`, completion_check: { hooks: [hook] } };
        const id = appendItem(agent, item.job_id, "delegation", tracking);
        const waiting = { reason: `The work is with ${peer}.`, condition: `${peer} closes its job.` };
        deferItem(agent, { id, job_id: item.job_id }, { ...waiting, test: { kind: hook.name, ...hook.args } });
        agent.db.run("UPDATE plan_item SET blocked_by = ? WHERE id = ?", id, item.id);
        agent.db.run("INSERT OR REPLACE INTO delegation VALUES (?, ?)", key, JSON.stringify(job));
      });
      return { result: "ok", output: `${peer} took the job.` };
    });
  },
});

export const converse = ownAction({
  name: "converse",
  summary: "Send a message to a linked peer. To reply, give the `conversation` that its message came in.",
  input: z.object({ peer: z.string(), message: Prose(1500), conversation: z.optional(z.string()) }),
  social: true,
  run({ peer, message, conversation }, moment) {
    const message_rpp = `TARGET { output: "message" }\nTOKENS { text: ${JSON.stringify(message)} }`;
    const args = { conversation_id: conversation || null, message_rpp };
    return approach(moment, readyItems(moment.work.items)[0] as Item, [peer, "converse", args], (answer) =>
      answer.ack === true ? { result: "ok", output: `${peer} has the message.` } : refused(peer, answer),
    );
  },
});
