import type { Define } from "../cli.ts";
import { toNumber } from "../options.ts";

const PLAIN = {
  status: "count the records",
  verify: "check every hash and link",
  summary: "count by action, member and adapter",
  export: "list every record's ref",
};

export const stenographer: Define = (command, cli) => {
  for (const [name, summary] of Object.entries(PLAIN)) {
    command
      .command(name)
      .description(summary)
      .action(() => cli.printCall(`stenographer.${name}`, {}));
  }
  command
    .command("inspect <ref>")
    .description("read one record")
    .action((record_ref: string) => cli.printCall("stenographer.inspect", { record_ref }));
  command
    .command("list")
    .description("list the latest records")
    .option("--limit <count>", "how many (default: 100)", toNumber)
    .option("--action-type <type>", "only this kind of output, such as council.ballot")
    .option("--member-id <id>", "only this member")
    .action(({ limit, actionType, memberId }: { limit?: number; actionType?: string; memberId?: string }) =>
      cli.printCall("stenographer.list", { limit, action_type: actionType, member_id: memberId }),
    );
};
