import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { ROLE_NAMES } from "../../../agent/roles.ts";
import { AUTONOMY_LEVELS } from "../../../agent/substrate/index.ts";
import { invalid } from "../../../core/errors.ts";
import { harmless } from "../../../core/text.ts";
import type { InputOf } from "../../../runtime/runtime.ts";
import type { Cli, Define } from "../cli.ts";
import { collect, type SeatOptions, toNumber, withSeatOptions } from "../options.ts";
import { styleFor, table } from "../style.ts";
import { CHECK_FORMS, withItems } from "./agent-items.ts";
import { peerCommands } from "./agent-peers.ts";
import { runCommands } from "./agent-run.ts";
import { rosterTable, statusText } from "./agent-words.ts";

type Json = { json?: boolean };
type Creation = InputOf<"agent.create">;

interface CreateOptions extends Json, Pick<Creation, "workspace" | "role" | "identity" | "allow"> {
  model: string;
  autonomy?: (typeof AUTONOMY_LEVELS)[number];
  budget?: number;
  judge?: string[];
  council?: string;
}

const sub = (command: Command, usage: string, summary: string): Command =>
  command.command(usage).description(summary).option("--json", "print the response as JSON");

function answer(cli: Cli, { json }: Json, response: { warnings?: string[] }, text: string): void {
  if (json) cli.printJson(response);
  else {
    for (const warning of response.warnings ?? []) process.stderr.write(`${harmless(warning)}\n`);
    cli.print(text);
  }
}

const setUpCommands: Define = (command, cli) => {
  sub(command, "create <name>", "create an agent")
    .requiredOption("-m, --model <seat>", "its seat, such as ollama:qwen3:8b")
    .requiredOption("--workspace <dir>", "the only folder that it can touch")
    .addOption(new Option("--role <role>", "default: software-engineer").choices(ROLE_NAMES))
    .addOption(new Option("--autonomy <level>", "default: medium").choices(AUTONOMY_LEVELS))
    .option("--allow <tool>", "a tool that needs no approval, such as write, edit or shell (repeatable)", collect)
    .option("--budget <dollars>", "the most that it may spend (default: 5)", toNumber)
    .option("--identity <text>", "add to its role's description")
    .option("--judge <seat>", "a seat of the Council that settles its judgement checks (repeatable)", collect)
    .option("--council <name>", "a saved council to settle them; with neither, you do")
    .action(async (name: string, options: CreateOptions) => {
      const { model: seat, role, identity, autonomy, budget, judge, council } = options;
      const allow = options.allow?.flatMap((tools) => tools.trim().split(/[\s,]+/));
      const judges = judge || council ? { seats: judge, council } : undefined;
      const input = {
        name,
        seat,
        workspace: resolve(options.workspace),
        role,
        identity,
        allow,
        judges,
        dials: { autonomy, budget },
      };
      const response = await cli.runtime.call("agent.create", input);
      const made = response.agent.name;
      answer(
        cli,
        options,
        response,
        `Created ${made}. Give it work with: nexus agent job ${made} TITLE --check HOOK:ARG`,
      );
    });

  const job = sub(command, "job <name> <title>", "hand an agent a job; with no item or check, it plans first");
  const itemsFor = withItems(job);
  job
    .option("--body <text>", "what else it should know")
    .option("--why <text>", "what the job is for")
    .addHelpText("after", CHECK_FORMS)
    .action(async (name: string, title: string, options: Json & { body?: string; why?: string }) => {
      const { body, why } = options;
      const response = await cli.runtime.call("agent.job", { name, title, body, why, items: itemsFor(title) });
      answer(
        cli,
        options,
        response,
        `${name} has job ${response.job_id}. If it is not running: nexus agent run ${name} --until-done`,
      );
    });
};

const readCommands: Define = (command, cli) => {
  sub(command, "list", "list the agents").action(async (options: Json) => {
    const response = await cli.runtime.call("agent.list", {});
    const none = 'There are no agents. Make one with "nexus agent create".';
    answer(cli, options, response, response.agents.length > 0 ? rosterTable(response.agents) : none);
  });
  sub(command, "status <name>", "show its jobs, and what waits for you").action(async (name: string, options: Json) => {
    const response = await cli.runtime.call("agent.status", { name });
    answer(cli, options, response, statusText(response, styleFor(process.stdout)));
  });
};

/** With one escalation pending, its number may be left out. */
async function escalationId(cli: Cli, name: string, given: string | undefined): Promise<number> {
  if (given) return Number(given);
  const { escalations } = await cli.runtime.call("agent.escalations", { name });
  const ids = escalations.map(({ id }) => id);
  if (ids.length === 1) return ids[0] as number;
  throw invalid(
    ids.length === 0 ? `Nothing of ${name}'s waits for you.` : `Several wait. Name one of: ${ids.join(", ")}.`,
  );
}

const decideCommands: Define = (command, cli) => {
  for (const decision of ["approve", "reject"] as const) {
    sub(command, `${decision} <name> [id]`, `${decision} an escalation`)
      .option("--note <text>", "tell the agent why")
      .action(async (name: string, given: string | undefined, options: Json & { note?: string }) => {
        const id = await escalationId(cli, name, given);
        const response = await cli.runtime.call("agent.decide", { name, id, decision, note: options.note });
        const { state, reason } = response.escalation;
        answer(
          cli,
          options,
          response,
          `Escalation ${id} is ${state}: ${harmless(reason)}\n${name} acts on it in its next cycle.`,
        );
      });
  }
  withSeatOptions(sub(command, "refer <name> [id]", "have a Council decide an escalation")).action(
    async (name: string, given: string | undefined, options: Json & SeatOptions) => {
      const input = { name, id: await escalationId(cli, name, given), seats: options.model, council: options.council };
      const response = await cli.runtime.call("agent.refer", input, { signal: cli.signal });
      const { votes, receipt_ref, escalation } = response;
      answer(
        cli,
        options,
        response,
        `${harmless(votes)}\n${receipt_ref}\nEscalation ${escalation.id} is ${escalation.state}.`,
      );
      if (escalation.state === "pending") process.exitCode = 3;
    },
  );
};

function dialOf(written: string): [string, string | number] {
  const [, dial, value] = /^(\w+)=(.+)$/.exec(written) ?? [];
  if (!dial || !value) throw invalid(`"${written}" sets no dial. Write it as budget=10.`);
  return [dial, Number.isFinite(Number(value)) ? Number(value) : value];
}

const LIFECYCLE = {
  pause: "hold an agent after this cycle",
  resume: "let a paused agent go on",
  stop: "end its run after this cycle",
};

const steerCommands: Define = (command, cli) => {
  for (const action of ["pause", "resume", "stop"] as const) {
    sub(command, `${action} <name>`, LIFECYCLE[action]).action(async (name: string, options: Json) => {
      const response = await cli.runtime.call("agent.lifecycle", { name, action });
      const { status, live } = response.agent;
      answer(
        cli,
        options,
        response,
        action === "stop" && live ? `${name} stops after this cycle.` : `${name} is ${status}.`,
      );
    });
  }
  sub(command, "dials <name> [dial=value...]", "show or change its dials, or its seat")
    .option("-m, --model <seat>", "move it to this seat")
    .option("--why <text>", "a note for the trace")
    .action(async (name: string, written: string[], options: Json & { model?: string; why?: string }) => {
      const dials = Object.fromEntries(written.map(dialOf));
      const response = await cli.runtime.call("agent.dials", { name, dials, seat: options.model, why: options.why });
      const rows = Object.entries({ seat: response.seat, ...response.dials }).map((row) => row.map(String));
      answer(cli, options, response, table(rows));
    });
  sub(command, "tell <name> <text>", "give it guidance to remember").action(
    async (name: string, text: string, options: Json) => {
      answer(
        cli,
        options,
        await cli.runtime.call("agent.tell", { name, text }),
        `${name} will recall that when it bears on its work.`,
      );
    },
  );
  command
    .command("review <name>")
    .description("run the slow clock now: memory decay and drift")
    .action((name: string) => cli.printCall("agent.review", { name }));
};

export const agent: Define = (command, cli) => {
  for (const define of [setUpCommands, runCommands, readCommands, decideCommands, steerCommands, peerCommands])
    define(command, cli);
};
