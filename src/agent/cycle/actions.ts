import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import { Prose } from "../../core/fields.ts";
import { Count } from "../../tools/tool.ts";
import { MAX_APPENDED } from "../jobs/checklist.ts";
import { deferItem, type UnblockTest } from "../jobs/deferral.ts";
import type { Hook } from "../jobs/hooks.ts";
import { appendItem } from "../jobs/plan.ts";
import { converse, delegate } from "../peers/actions.ts";
import { closeJobItem } from "./close-item.ts";
import { ItemId, itemNamed, type OwnAction, ownAction } from "./own-action.ts";

const RELUCTANCE =
  /\b(?:too (?:hard|difficult|complex|complicated|tedious|long|much)|(?:do not|don't) (?:want|feel like|know how)|rather not|give up|not worth)\b/i;

const noop = ownAction({
  name: "noop",
  summary: "Do nothing this cycle.",
  input: z.object({}),
  run: () => ({ result: "no-action", output: "Nothing was done. The item is still open." }),
});

// Its check can only look at a file: a command here would be a shell that nobody granted.
const appendPlanItem = ownAction({
  name: "append-plan-item",
  summary: "Add an item to the job. With `file`, it passes when that file exists.",
  input: z.object({ description: Prose(500), why: Prose(1000), file: z.optional(z.string()) }),
  run({ description, file }, { cycle, work }) {
    if (work.items.filter(({ source }) => source === "agent").length >= MAX_APPENDED) {
      throw invalid(`You may add ${MAX_APPENDED} items to a job, and have. Work on those.`);
    }
    if (work.items.some((item) => item.description === description))
      throw invalid("The job has that item. Work on it.");
    const hook: Hook = file ? { name: "file_exists", args: { path: file } } : { name: "step_acknowledged" };
    cycle.stage(() =>
      appendItem(cycle.agent, work.job.id, "agent", { description, completion_check: { hooks: [hook] } }),
    );
    return { result: "ok", output: "The item was added." };
  },
});

const defer = ownAction({
  name: "defer-item",
  summary:
    "Set an item aside because it waits on something outside you: until `sense` (workspace, peers or file:PATH) is there and holds `needle`, or else for `cycles`.",
  input: z.object({
    itemId: ItemId,
    reason: Prose(1000),
    condition: Prose(1000),
    sense: z.optional(
      z.string().check(z.regex(/^(?:workspace|peers|file:.+|)$/, "must be workspace, peers or file:PATH")),
    ),
    needle: z.optional(z.string()),
    cycles: Count(10, 1000),
  }),
  run({ itemId, reason, condition, sense, needle, cycles }, { cycle, work }) {
    if (RELUCTANCE.test(reason)) throw invalid("Difficulty is no reason to defer. Name what you wait for, or go on.");
    let test: UnblockTest = { kind: "cycle_after", cycle: cycle.number + cycles };
    if (sense) test = needle ? { kind: "sense_data_contains", sense, needle } : { kind: "sense_present", sense };
    cycle.stage(() => deferItem(cycle.agent, itemNamed(work, itemId), { reason, condition, test }));
    return { result: "ok", output: `Item ${itemId} is deferred.` };
  },
});

export const OWN_ACTIONS: readonly OwnAction[] = [closeJobItem, appendPlanItem, defer, delegate, converse, noop];
