import * as z from "zod/mini";
import { Prose } from "../../core/fields.ts";
import { checkCommand } from "../sandbox/lists.ts";
import { confine } from "../sandbox/run.ts";
import { dangerousTool, Folder } from "../tool.ts";

export const shell = dangerousTool({
  name: "shell",
  summary: "Run a shell command in the sandbox: no network, and only the workspace can be changed.",
  input: z.object({ command: Prose(100_000), cwd: Folder }),
  plan({ command, cwd }, scope) {
    checkCommand(command, scope.config.sandbox);
    const folder = scope.workspace.resolve(cwd);
    return {
      details: `${scope.workspace.name(folder)} $ ${command}`,
      run: confine(scope, { argv: ["/bin/sh", "-c", command], cwd: folder, writable: true }),
    };
  },
});
