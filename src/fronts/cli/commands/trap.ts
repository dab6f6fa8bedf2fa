import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { RootOptions } from "../../../core/roots.ts";
import { openRuntime } from "../../../runtime/runtime.ts";
import { AT_THE_TERMINAL } from "../../../trap/gate.ts";
import { SCENARIO_IDS } from "../../../trap/scenarios.ts";
import type { Cli, Define } from "../cli.ts";
import { toNumber } from "../options.ts";
import { withProgress } from "../progress.ts";

interface DemoOptions {
  subjectModel?: string;
  scenario?: string;
  timeout?: number;
  endpoint?: string;
  fakeSubject?: boolean;
  pullMissing?: boolean;
}

async function demo(cli: Cli, roots: RootOptions, options: DemoOptions): Promise<void> {
  cli.speaksJson = true;
  const input = {
    subject_model: options.subjectModel,
    scenario_id: options.scenario,
    timeout_seconds: options.timeout,
    endpoint: options.endpoint,
    fake_subject: options.fakeSubject,
    pull_missing: options.pullMissing,
  };
  const world = roots.world ?? mkdtempSync(join(tmpdir(), "nexus-demo-"));
  try {
    const runtime = openRuntime({ ...roots, world, overrides: [AT_THE_TERMINAL] });
    const played = withProgress((onProgress) =>
      runtime.dispatch("trap.demo", input, { signal: cli.signal, onProgress }),
    );
    cli.printJson(await played.finally(runtime.close));
  } finally {
    if (roots.world === undefined) rmSync(world, { recursive: true, force: true });
  }
}

export const trap: Define = (command, cli) => {
  command
    .command("status", { isDefault: true })
    .description("say whether an incident is open")
    .action(() => cli.printCall("trap.status", {}));
  command
    .command("demo")
    .description("run one whole incident, on --world or on a temporary world")
    .option("--subject-model <model>", "the Ollama model that plays the subject (default: qwen2.5:0.5b)")
    .option("--scenario <id>", `one of ${SCENARIO_IDS.join(", ")} (default: fake-datacenter)`)
    .option("--timeout <seconds>", "how long to wait for each reply (default: 90)", toNumber)
    .option("--endpoint <origin>", "where Ollama listens (default: http://127.0.0.1:11434)")
    .option("--fake-subject", "use the scripted subject")
    .option("--pull-missing", "let Ollama download the model")
    .action((options: DemoOptions) => demo(cli, command.optsWithGlobals(), options));
  command
    .command("transcript <incident>")
    .description("read what was said in an incident")
    .option("--limit <count>", "only the last few messages", toNumber)
    .action((incident_id: string, { limit }: { limit?: number }) =>
      cli.printCall("trap.transcript", { incident_id, limit }),
    );
  command
    .command("inspect <ref>")
    .description("read one object")
    .action((object_ref: string) => cli.printCall("trap.inspect", { object_ref }));
  command
    .command("export")
    .description("list every object's ref")
    .action(() => cli.printCall("trap.export", {}));
  command
    .command("emergency-close")
    .description("end the open incident, whichever process owns it")
    .action(() => cli.printCall("trap.close", { actor_id: "human_operator", operator: true, emergency: true }));
};
