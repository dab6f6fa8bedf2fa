import { invalid, NexusError } from "../../../core/errors.ts";
import type { OutputOf } from "../../../runtime/runtime.ts";
import type { Cli, Define } from "../cli.ts";
import { collect } from "../options.ts";
import { canPrompt } from "../seats/prompts.ts";
import { renderChecks } from "../seats/render-checks.ts";
import { styleFor } from "../style.ts";

interface Options {
  model?: string[];
  server?: string[];
  name: string;
  yes?: boolean;
  default?: boolean;
  replace?: boolean;
  json?: boolean;
}

type Chosen = { name: string; seats: string[] };

function nothingFound(servers: OutputOf<"seats.discover">["servers"]): NexusError {
  const seen = servers
    .filter(({ found }) => found)
    .map((each) => `${each.provider_name} at ${each.endpoint}: ${each.problem}`);
  const looked = `No model server answers at ${servers.map(({ endpoint }) => endpoint).join(", ")}.`;
  const remedy = "Start Ollama or LM Studio, name another port with --server, or add a cloud key with nexus auth add.";
  return new NexusError("adapter_unavailable", seen.join(" ") || `${looked} ${remedy}`);
}

/** With nobody to ask, a different council of the same name is kept. */
async function unasked(cli: Cli, { name, replace }: Options, seats: string[]): Promise<Chosen> {
  const old = (await cli.runtime.call("seats.councils", {})).councils.find((council) => council.name === name);
  if (replace || !old || seats.length === 0 || old.seats.join() === seats.join()) return { name, seats };
  throw invalid(`A different council is saved as ${name}. Add --replace, or choose another --name.`);
}

async function choose(cli: Cli, options: Options): Promise<Chosen> {
  const { model, server, name, yes } = options;
  if (model) return unasked(cli, options, model);
  if (!yes && !canPrompt()) {
    throw invalid("There is no terminal to ask at. Add --yes to take the local models found, or name seats with -m.");
  }
  const { servers, suggested } = await cli.runtime.call("seats.discover", { servers: server }, { signal: cli.signal });
  const chosen = yes
    ? await unasked(cli, options, suggested)
    : await (await import("../seats/guided-setup.ts")).guidedSetup(cli, servers, suggested, name);
  if (!chosen?.seats.length) throw nothingFound(servers);
  return chosen;
}

export const setup: Define = (command, cli) => {
  command
    .option("-m, --model <seat>", "save these seats, without looking or asking (repeatable)", collect)
    .option("-y, --yes", "save up to three of the local models found, without asking; no key is used")
    .option("--server <adapter@url>", "look here instead of at the usual ports (repeatable)", collect)
    .option("--name <name>", "the council's name", "main")
    .option("--default", "make it the default council, as the first one is anyway")
    .option("--replace", "with -m or --yes: replace a saved council of that name")
    .option("--json", "print the whole response as JSON")
    .action(async (options: Options) => {
      const saved = await cli.runtime.call("seats.save", {
        ...(await choose(cli, options)),
        make_default: options.default,
      });
      const { name, seats, is_default, replaced } = saved;
      const checked = await cli.runtime.call("seats.check", { council: name, stores: false }, { signal: cli.signal });
      const checks = checked.checks.filter(({ subject, level }) => level !== "ok" || seats.includes(subject));
      if (checked.status === "failed") process.exitCode = 1;
      if (options.json) return cli.printJson({ ...saved, checks });
      cli.print(`${replaced ? "Replaced" : "Saved"} the council ${name} in ${cli.runtime.roots.config}`);
      cli.print(renderChecks(checks, styleFor(process.stdout)));
      if (new Set(seats).size < 3)
        cli.print("With fewer than three models, seats are repeated and their votes are not independent.");
      const example = `nexus ask${is_default ? "" : ` --council ${name}`} "Which planet is larger?" -o Mars -o Jupiter`;
      cli.print(checked.status === "failed" ? "\nMend what failed, then run: nexus doctor" : `\nTry it: ${example}`);
    });
};
