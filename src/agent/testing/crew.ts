import { join } from "node:path";
import { startModel } from "../../testing/model-server.ts";
import { tempDir, testRuntime } from "../../testing/nexus.ts";

const GROUNDS = {
  evidence: "seen",
  memory: "none",
  source: "the job",
  success: "it shows",
  cost: "low",
  confidence: "high",
};

/** A well-formed decision. */
export const does = (action, input = {}, grounds = GROUNDS) => ({ ...grounds, step: { action, input } });

export const closes = (itemId = 1) => does("close-job-item", { itemId, why: "done" });

/** Gives each reply in turn, then does nothing. */
export const inTurn =
  (...replies) =>
  () =>
    replies.shift() ?? does("noop");

export const hook = (name, args = undefined) => ({ hooks: [{ name, args }] });

export const fileItem = (path) => ({ description: `Write ${path}`, completion_check: hook("file_exists", { path }) });

/** An agent named ada, with a scripted model and a workspace that holds `files`. */
export async function hire(reply, { files = {}, home = tempDir(), name = "ada", runtime = {}, ...creation } = {}) {
  const model = await startModel(reply);
  const workspace = tempDir(files);
  const nexus = testRuntime({ home, ...runtime });
  const call = (operation, input = {}, options = {}) => nexus.call(`agent.${operation}`, { name, ...input }, options);
  await call("create", { seat: model.seats("worker")[0], workspace, allow: ["write", "edit", "shell"], ...creation });
  const rows = async (sql, ...params) => (await call("query", { sql, params })).rows;
  return {
    nexus,
    home,
    model,
    workspace,
    call,
    rows,
    path: (file) => join(workspace, file),
    job: (...items) => call("job", { title: "A job", items }),
    run: (cycles = 40) => call("run", { cycles, until_done: true }),
    /** The act phase's summaries, in order. */
    acts: async () =>
      (await rows("phase = 'act' AND output_summary IS NOT NULL")).map(({ output_summary }) => output_summary),
    events: async () => (await rows("kind = 'job'")).map(({ event }) => event),
    states: async () => (await rows("SELECT state FROM plan_item")).map(({ state }) => state),
    pending: async () => (await call("escalations")).escalations,
  };
}

export const BROKEN_REPOSITORY = {
  "sum.js": "exports.sum = (a, b) => a - b;\n",
  "test.js": 'require("node:assert").equal(require("./sum.js").sum(2, 3), 5);\n',
};
