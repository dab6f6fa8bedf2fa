import { readFileSync } from "node:fs";
import { join } from "node:path";
import { override } from "../../core/host.ts";
import { tempDir, testRuntime } from "../../testing/nexus.ts";
import { operatorService } from "../operator.ts";

/** A runtime whose tools work in a new folder that holds `files`. */
export function workshop({
  files = {},
  config = "",
  env = {},
  workspace = tempDir(files),
  home = undefined,
  ...operator
} = {}) {
  const state = home ?? tempDir({ "config.toml": config });
  const nexus = testRuntime({
    home: state,
    env,
    overrides: [override(operatorService, () => ({ workspace, ...operator }))],
  });
  return {
    nexus,
    workspace,
    home: state,
    use: (tool, args = {}, options = {}) => nexus.call("tools.call", { tool, args }, options),
    contents: (name) => readFileSync(join(workspace, name), "utf8"),
  };
}
