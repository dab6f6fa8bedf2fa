import type { Define } from "../cli.ts";

export const failsafe: Define = (command, cli) => {
  command
    .command("status [member]", { isDefault: true })
    .description("show the seats that have been contained")
    .action((member_id?: string) => cli.printCall("failsafe.status", { member_id }));
  command
    .command("release <member>")
    .description("return a contained seat without a probe")
    .action((member_id: string) => cli.printCall("failsafe.release", { member_id }));
};
