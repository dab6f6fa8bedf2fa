import { type Command, Option } from "commander";
import { invalid } from "../../../core/errors.ts";
import type { OutputOf } from "../../../runtime/runtime.ts";
import type { Cli, Define } from "../cli.ts";
import { collect } from "../options.ts";
import { type AddOptions, addCredential, METHODS } from "../seats/add-credential.ts";
import { tell } from "../seats/prompts.ts";
import { JSON_OPTION, reporter } from "../seats/report.ts";
import { table } from "../style.ts";

type Options = { profile: string; json?: boolean };

function placeOf({ source }: OutputOf<"auth.list">["profiles"][number]): string {
  if ("env_var" in source) return `the variable ${source.env_var}`;
  if (source.kind === "external_command") return `the helper ${source.executable}`;
  return source.backend === "os_keyring" ? "the system keyring" : "a private file";
}

const forProfile = (parent: Command, name: string, summary: string): Command =>
  parent
    .command(`${name} <adapter>`)
    .description(summary)
    .option("--profile <name>", "for more than one credential with a provider", "default")
    .option(...JSON_OPTION);

function defineAdd(add: Command, cli: Cli): void {
  let beforeHelper: (AddOptions & Options) | undefined;
  add
    .addOption(new Option("--method <name>", "where the key comes from (default: api-key)").choices(METHODS))
    .option("--replace", "replace the profile if it exists")
    .option("--env <name>", "read this variable at each use; only its name is stored")
    .option("--helper-env <name>", "a variable that the helper may see (repeatable)", collect)
    .option("--endpoint <url>", "the local server that this key is for")
    .option("--no-keyring", "keep the key in a private file")
    .option("--no-open", "print a page's address without opening it")
    .option("--command", "all that follows is the helper: its absolute path, then its arguments")
    .addHelpText("after", "\nA key is typed at a hidden prompt or piped in, and is never an argument.")
    .allowUnknownOption()
    .allowExcessArguments()
    .on("option:command", () => {
      // The helper's own flags may be spelt like ours.
      const rest = process.argv.slice(process.argv.indexOf("--command") + 1);
      beforeHelper ??= { ...add.opts<AddOptions & Options>(), helper: rest.slice(rest[0] === "--" ? 1 : 0) };
    })
    .action(async (adapter: string, parsed: AddOptions & Options) => {
      const options = beforeHelper ?? parsed;
      const report = reporter(cli, options);
      // Not quoted, since it may well be the key.
      if (!beforeHelper && add.args.length > 1)
        throw invalid("auth add was given an argument that it does not take. See --help.");
      const added = await addCredential(cli, adapter.toLowerCase(), options);
      for (const warning of added.warnings) tell(warning);
      const { profile } = added;
      const test = `nexus auth test ${adapter}${options.profile === "default" ? "" : ` --profile ${options.profile}`}`;
      report(added, `${profile.profile_id} now uses ${placeOf(profile)}. To try it: ${test}`);
    });
}

export const auth: Define = (command, cli) => {
  defineAdd(forProfile(command, "add", "save a credential, or where to get it"), cli);

  command
    .command("list")
    .description("list the profiles")
    .option(...JSON_OPTION)
    .action(async (options: Options) => {
      const report = reporter(cli, options);
      const response = await cli.runtime.call("auth.list", {});
      const rows = response.profiles.map((profile) => [profile.profile_id, placeOf(profile), profile.endpoint ?? ""]);
      report(response, table(rows) || "There are no profiles. To make one: nexus auth add ADAPTER");
    });

  forProfile(command, "test", "try a credential with its provider").action(
    async (adapter: string, options: Options) => {
      const report = reporter(cli, options);
      const id = { adapter_id: adapter.toLowerCase(), profile_name: options.profile };
      const response = await cli.runtime.call("auth.test", id, { signal: cli.signal });
      report(response, `${id.adapter_id}:${id.profile_name} is ${response.status}. ${response.message}`);
      if (response.status !== "ready") process.exitCode = 1;
    },
  );

  forProfile(command, "logout", "remove a profile and its secret").action(async (adapter: string, options: Options) => {
    const report = reporter(cli, options);
    const id = { adapter_id: adapter.toLowerCase(), profile_name: options.profile };
    const response = await cli.runtime.call("auth.logout", id);
    report(response, `Removed ${id.adapter_id}:${id.profile_name}. The key itself works until you revoke it.`);
  });

  command
    .command("adapters")
    .description("list the adapters, and where to get their keys")
    .option(...JSON_OPTION)
    .action(async (options: Options) => {
      const report = reporter(cli, options);
      const response = await cli.runtime.call("auth.adapters", {});
      const rows = response.adapters.map(({ adapter_id, provider_name, setup_url, auth_flows }) => [
        adapter_id,
        provider_name,
        setup_url ?? (auth_flows.length > 0 ? "local; a key only if the server asks" : "local; no key"),
      ]);
      report(response, table(rows));
    });
};
