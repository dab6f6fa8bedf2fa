import type { TraceEntry } from "../../../agent/store/trace.ts";
import { harmless, plural } from "../../../core/text.ts";
import type { Cli, Define } from "../cli.ts";
import { collect, toNumber } from "../options.ts";
import { styleFor, table } from "../style.ts";
import { escalationLines, isNotable, traceLine } from "./agent-words.ts";

const WAIT_MS = 250;

/** Shows each entry past `from` as it comes, until `isOver` says so and none is left. */
async function follow(
  cli: Cli,
  name: string,
  from: number,
  show: (entry: TraceEntry) => void,
  isOver: () => boolean,
): Promise<void> {
  for (let after_id = from, drained = false; !drained; ) {
    const over = isOver();
    const { entries, last_id } = await cli.runtime.call("agent.trace", {
      name,
      after_id,
      limit: 1000,
      wait_ms: over ? 0 : WAIT_MS,
    });
    entries.forEach(show);
    after_id = last_id;
    drained = over && entries.length === 0;
  }
}

const ENDINGS = {
  done: "It has no job left.",
  cycles: "That is as many as you asked for.",
  awaiting_operator: "It waits for you.",
  paused: "It is paused.",
  stopped: "It was stopped.",
  signal: "It was interrupted; run it again to go on.",
};

type RunOptions = { cycles?: number; untilDone?: boolean; json?: boolean };

async function runAgent(cli: Cli, name: string, { cycles, untilDone, json }: RunOptions): Promise<void> {
  const { runtime } = cli;
  const style = styleFor(process.stdout);
  const { agent: before } = await runtime.call("agent.status", { name });
  if (before.status === "paused" && !before.live) await runtime.call("agent.lifecycle", { name, action: "resume" });
  if (!cycles && !untilDone && !before.live) {
    process.stderr.write(
      `${name} runs until Ctrl-C or "nexus agent stop ${name}". "nexus agent status ${name}" shows what it needs.\n`,
    );
  }
  const terminate = new AbortController();
  process.once("SIGTERM", () => terminate.abort());
  let over = false;
  let partial = 0;
  const show = (entry: TraceEntry): void => {
    partial += Number(entry.event === "closed_partial");
    if (isNotable(entry)) process.stderr.write(`${traceLine(entry, styleFor(process.stderr).width)}\n`);
  };
  const following = follow(cli, name, before.last_trace_id, show, () => over);
  const signal = AbortSignal.any([cli.signal, terminate.signal]);
  const response = await runtime.call("agent.run", { name, cycles, until_done: untilDone }, { signal }).finally(() => {
    over = true;
    return following;
  });
  const { ended, detail, warnings = [] } = response;
  const { escalations } = await runtime.call("agent.escalations", { name });
  const unfinished =
    partial > 0 && `${plural(partial, "job")} closed with items deferred: see "nexus agent status ${name}".`;
  const summary = [`${name} ran ${plural(response.cycles, "cycle")}.`, ENDINGS[ended], detail, unfinished, ...warnings];
  if (json) cli.printJson({ ...response, escalations });
  else
    cli.print(
      [summary.filter(Boolean).join(" "), ...escalations.flatMap((each) => escalationLines(name, each, style))].join(
        "\n",
      ),
    );
  if (ended === "signal") process.exitCode = 130;
  else if (untilDone && (ended !== "done" || partial > 0)) process.exitCode = 3;
}

type TraceOptions = {
  follow?: boolean;
  sql?: string;
  param?: string[];
  cycle?: number;
  limit?: number;
  all?: boolean;
  json?: boolean;
};

async function showQuery(cli: Cli, name: string, sql: string, { param = [], json }: TraceOptions): Promise<void> {
  const params = param.map((value) => (/^-?\d+$/.test(value) ? Number(value) : value));
  const response = await cli.runtime.call("agent.query", { name, sql, params });
  const { rows, warnings = [] } = response;
  if (json) return cli.printJson(response);
  for (const warning of warnings) process.stderr.write(`${warning}\n`);
  const cells = rows.map((row) => Object.values(row).map((value) => String(value ?? "")));
  return cli.print(rows[0] ? table([Object.keys(rows[0]), ...cells]) : "No rows.");
}

async function showTrace(cli: Cli, name: string, options: TraceOptions): Promise<void> {
  const { sql, cycle, limit = 1000, json } = options;
  if (sql) return showQuery(cli, name, sql, options);
  const width = cycle === undefined ? styleFor(process.stdout).width : Number.POSITIVE_INFINITY;
  const show = (entry: TraceEntry): void => {
    if (json) cli.print(harmless(JSON.stringify(entry)));
    else if (options.all || cycle !== undefined || isNotable(entry)) cli.print(traceLine(entry, width));
  };
  const range = cycle === undefined ? {} : { after_cycle: cycle - 1, before_cycle: cycle + 1 };
  const { entries, last_id } = await cli.runtime.call("agent.trace", { name, limit, ...range });
  entries.forEach(show);
  if (options.follow) await follow(cli, name, last_id, show, () => cli.signal.aborted);
}

export const runCommands: Define = (command, cli) => {
  command
    .command("run <name>")
    .description("run an agent; with no bound it sleeps between jobs until it is stopped")
    .option("--cycles <count>", "run at most this many", toNumber)
    .option("--until-done", "end when no job is left (exit 0), or when it needs you (exit 3)")
    .option("--json", "print the response as JSON")
    .action((name: string, options: RunOptions) => runAgent(cli, name, options));
  command
    .command("trace <name>")
    .description("show what an agent did")
    .option("--follow", "keep showing new entries")
    .option("--all", "every phase, not only actions and events")
    .option("--cycle <number>", "one cycle in full", toNumber)
    .option("--limit <count>", "read this many of the latest entries (default: 1000)", toNumber)
    .option("--sql <query>", "a read-only SELECT, or a condition on the table trace")
    .option("--param <value>", "the value of a ? in the query (repeatable)", collect)
    .option("--json", "print JSON")
    .action((name: string, options: TraceOptions) => showTrace(cli, name, options));
};
