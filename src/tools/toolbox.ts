import { errorCode, invalid, NexusError } from "../core/errors.ts";
import type { Host } from "../core/host.ts";
import { harmless } from "../core/text.ts";
import { redact } from "../scrubber/scrub.ts";
import { audit } from "./audit.ts";
import { readToolConfig, type ToolConfig } from "./config.ts";
import { serverTools } from "./mcp.ts";
import { BUILT_IN } from "./registry.ts";
import { denied, type Tool, type ToolResult } from "./tool.ts";
import { UndoStack } from "./undo.ts";
import { Workspace } from "./workspace.ts";

/** Asks a person whether a dangerous call may go ahead. `details` is scrubbed, and safe for a terminal. */
export type Confirm = (request: { tool: string; details: string }, signal: AbortSignal) => boolean | Promise<boolean>;

export interface ToolboxOptions {
  /** Who is calling, for the audit log. */
  caller: string;
  /** Default: `tools.workspace` in config.toml, else the current folder. */
  workspace?: string;
  /** Without it, and without `trust`, a dangerous call is refused. */
  confirm?: Confirm;
  /** Skips the question, never the sandbox. */
  trust?: boolean;
  /** Offer only the tools with these names. */
  only?: readonly string[];
  extra?: readonly Tool[];
}

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "That path does not exist. Check it with ls or glob.",
  ENOTDIR: "A file stands where that path needs a folder. Check it with ls.",
  EISDIR: "That path is a folder. Name a file.",
  EEXIST: "That path exists already. Choose another.",
  EACCES: "That path may not be used. Check its permissions.",
  ENOSPC: "The disk is full. Free some space.",
};

function failure(error: unknown): ToolResult {
  if (error instanceof NexusError) {
    return { status: error.code === "tool_denied" ? "denied" : "error", text: error.message };
  }
  const code = errorCode(error);
  const cause = code ?? (error instanceof Error ? error.message : String(error));
  return { status: "error", text: FILE_FAULTS[code ?? ""] ?? `The tool failed (${cause}). Check its arguments.` };
}

/** A person consents to what they see, so a hidden character is spelt out, not dropped. */
const spelledOut = (text: string): string =>
  text.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);

/** The one dispatcher: class, consent, scrubbing and the audit log apply to every caller alike. */
export class Toolbox {
  readonly workspace: Workspace;
  readonly #host: Host;
  readonly #options: ToolboxOptions;
  readonly #config: ToolConfig;
  readonly #changes: UndoStack;

  constructor(host: Host, options: ToolboxOptions) {
    this.#host = host;
    this.#options = options;
    this.#config = readToolConfig(host);
    const folder = options.workspace ?? this.#config.workspace ?? ".";
    this.workspace = new Workspace(folder, host.roots, this.#config.deny_paths);
    this.#changes = new UndoStack(this.workspace);
  }

  /** Every tool on offer. This starts the MCP servers that provide some. */
  list(): Promise<Tool[]> {
    return this.#offered(this.#options.only);
  }

  /** A refusal or a failure is a result too. Only a cancel, or what `confirm` throws, is thrown. */
  async call(name: string, args: object, signal: AbortSignal): Promise<ToolResult> {
    signal.throwIfAborted();
    const started = process.hrtime.bigint();
    let result: ToolResult = { status: "denied", text: "The call was put off or cancelled." };
    try {
      result = await this.#dispatch(name, args, signal);
      signal.throwIfAborted();
      return { ...result, text: redact(harmless(result.text)) };
    } finally {
      this.#audit(name, args, result, started);
    }
  }

  /** Takes back the last change that a file tool made. */
  async undo(): Promise<ToolResult> {
    const started = process.hrtime.bigint();
    const result = await this.#changes.undo().then((text): ToolResult => ({ status: "ok", text }), failure);
    this.#audit("undo", {}, result, started);
    return result;
  }

  async #offered(names: readonly string[] | undefined): Promise<Tool[]> {
    const { only, extra = [] } = this.#options;
    const servers = Object.entries(this.#config.mcp)
      .filter(([server]) => names?.some((name) => name.startsWith(`${server}.`)) ?? true)
      .map(([server, settings]) => serverTools(this.#host, server, settings));
    return [...BUILT_IN, ...extra, ...(await Promise.all(servers)).flat()].filter(
      ({ name }) => (only?.includes(name) ?? true) && (name !== "fetch" || this.#config.fetch_hosts.length > 0),
    );
  }

  async #plan(name: string, args: object, signal: AbortSignal) {
    const offered = await this.#offered([name]);
    const tool = offered.find((each) => each.name === name);
    if (!tool && name === "fetch") throw denied("fetch is off. List hosts under tools.fetch_hosts in config.toml.");
    if (!tool) throw invalid(`There is no tool "${name}". Use one of: ${offered.map((each) => each.name).join(", ")}.`);
    const scope = { host: this.#host, config: this.#config, workspace: this.workspace, changes: this.#changes, signal };
    return { tool, plan: await tool.plan(args, scope) };
  }

  async #dispatch(name: string, args: object, signal: AbortSignal): Promise<ToolResult> {
    const planned = await this.#plan(name, args, signal).catch(failure);
    if ("status" in planned) return planned;
    const { tool, plan } = planned;
    const { confirm, trust } = this.#options;
    if (tool.class === "dangerous" && !trust) {
      if (!confirm)
        return failure(denied(`${name} needs consent, and nobody can be asked. Use a terminal, or --trust.`));
      const agreed = await confirm({ tool: name, details: spelledOut(redact(plan.details)) }, signal);
      if (!agreed) return failure(denied(`The operator did not allow ${name}.`));
      signal.throwIfAborted();
    }
    try {
      const output = await plan.run();
      return typeof output === "string" ? { status: "ok", text: output } : output;
    } catch (error) {
      return failure(error);
    }
  }

  #audit(command: string, args: object, { status, text, exit_code }: ToolResult, started: bigint): void {
    const cause = exit_code === undefined ? text : `exit ${exit_code}`;
    audit(this.#host.roots, {
      caller: this.#options.caller,
      command,
      args,
      exit_code: exit_code ?? null,
      duration_ns: Number(process.hrtime.bigint() - started),
      status: status === "ok" || status === "timeout" ? status : `${status}: ${cause}`,
    });
  }
}
