import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { toNexusError } from "../../core/errors.ts";
import type { Host } from "../../core/host.ts";
import { readToolConfig } from "../config.ts";
import { Workspace } from "../workspace.ts";
import { confine } from "./run.ts";

/** Why commands cannot be confined here, with the remedy. Nothing, if one has just run in the sandbox. */
export async function sandboxProblem(host: Host, signal: AbortSignal): Promise<string | undefined> {
  const folder = mkdtempSync(join(tmpdir(), "nexus-probe-"));
  try {
    const workspace = new Workspace(folder, host.roots, []);
    const setting = { host, config: readToolConfig(host), workspace, signal };
    const { status, text } = await confine(setting, { argv: ["true"], cwd: workspace.root, writable: false })();
    return status === "ok" ? undefined : text;
  } catch (error) {
    return toNexusError(error).message;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
