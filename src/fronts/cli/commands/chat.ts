import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { TrainingFormat } from "../../../chat/training.ts";
import { errorCode, invalid, toNexusError } from "../../../core/errors.ts";
import { override } from "../../../core/host.ts";
import { plural } from "../../../core/text.ts";
import { readEvidence } from "../../../evidence/read-files.ts";
import type { InputOf } from "../../../runtime/runtime.ts";
import { operatorService } from "../../../tools/operator.ts";
import { usageInWords } from "../../verdict-words.ts";
import type { Cli, Define } from "../cli.ts";
import { collect } from "../options.ts";
import { ChatTerminal } from "./chat-terminal.ts";

interface Options {
  file?: string[];
  tools?: boolean;
  trust?: boolean;
  workspace?: string;
  resume?: string | true;
}

const OWN_HELP = `${"/export FILE [FORMAT]".padEnd(24)}write training pairs as jsonl, alpaca or chatml\n${"/quit".padEnd(24)}leave`;

const typedPath = (text: string): string => text.replace(/^(["'])(.*)\1$/, "$2").replace(/^~(?=\/|$)/, homedir);

const readAsUser = (cli: Cli, paths: string[]) => readEvidence(paths, { closed: [cli.runtime.roots.auth] });

/** The person at the terminal may name any file, which a client of `chat.turn` may not. */
async function ingest(cli: Cli, path: string): Promise<string> {
  const files = await readAsUser(cli, [typedPath(path)]);
  const documents = files.documents.map((document) => ({ ...document, origin: resolve(document.name) }));
  const { ingested, warnings = [] } = await cli.runtime.call("memory.ingest", { documents });
  return [`Ingested ${plural(ingested.length, "document")}.`, ...files.warnings, ...warnings].join("\n");
}

async function exportPairs(cli: Cli, words: string): Promise<string> {
  const [, name = "", format] = /^(.*?)(?:\s+(jsonl|alpaca|chatml))?$/.exec(words) ?? [];
  const path = typedPath(name);
  if (!path || existsSync(path)) throw invalid("/export needs the name of a file that does not exist yet.");
  const { pairs, text } = await cli.runtime.call("chat.training", { format: format as TrainingFormat | undefined });
  const { default: writeAtomic } = await import("write-file-atomic");
  await writeAtomic(path, text, { mode: 0o600 }).catch((error) => {
    throw invalid(`${path} could not be written (${errorCode(error)}). Check its folder.`);
  });
  return `Wrote ${plural(pairs, "training pair")} to ${path}.`;
}

async function converse(cli: Cli, terminal: ChatTerminal, seat: string | undefined, options: Options): Promise<void> {
  const files = await readAsUser(cli, options.file ?? []);
  const resumed =
    options.resume &&
    (await cli.runtime.call("chat.session", { session: options.resume === true ? "last" : options.resume, limit: 1 }));
  const setting: Omit<InputOf<"chat.turn">, "message"> = resumed
    ? { session: resumed.id, seat: seat ?? resumed.seat, tools: options.tools ?? resumed.tools }
    : { seat, tools: options.tools };
  let { documents } = files;
  for (const warning of files.warnings) terminal.note(warning);
  if (terminal.interactive)
    terminal.note(`Talking to ${setting.seat ?? "the offline engine"}. /help lists the commands, and Ctrl-D leaves.`);

  async function take(message: string, signal: AbortSignal): Promise<void> {
    const [, command, rest = ""] = /^\/(\w+)\s*(.*)$/.exec(message) ?? [];
    if (command === "ingest" && rest) return terminal.show(await ingest(cli, rest));
    if (command === "export") return terminal.show(await exportPairs(cli, rest));
    const turn = await cli.runtime.call(
      "chat.turn",
      { ...setting, documents, message },
      { signal, onProgress: terminal.onProgress },
    );
    setting.session = turn.session ?? undefined;
    documents = turn.session ? [] : files.documents;
    const places = new Set(turn.sources.map(({ name, line }) => (name === "memory" ? name : `${name}:${line}`)));
    const after = command === "help" ? OWN_HELP : places.size > 0 && `[${[...places].join(", ")}]`;
    terminal.show(after ? `${turn.answer}\n${after}` : turn.answer);
    for (const warning of turn.warnings ?? []) terminal.note(warning);
    if (turn.usage.cost_usd !== 0) terminal.note(usageInWords(turn.usage));
  }

  for (let line = await terminal.read(); line !== undefined; line = await terminal.read()) {
    const message = line.trim();
    if (/^\/(?:quit|exit)$/i.test(message)) break;
    if (!message) continue;
    try {
      await terminal.during((signal) => take(message, signal));
    } catch (error) {
      if (!terminal.interactive) throw error;
      terminal.note(toNexusError(error).message, "red");
    }
  }
  if (terminal.interactive && setting.session) terminal.note(`\nTo go on: nexus chat --resume ${setting.session}`);
}

export const chat: Define = (command, cli) => {
  command
    .argument("[seat]", "such as ollama:qwen3:8b (default: the offline engine)")
    .option("-f, --file <path>", "a file, folder or glob to talk about (repeatable)", collect)
    .option("--tools", "let a model use the tools")
    .option("--trust", "run dangerous tools without asking; the sandbox still holds")
    .option("--workspace <dir>", "the folder that tools work in (default: this one)")
    .option("--resume [conversation]", "go on with the last conversation, or with this one")
    .action(async (seat: string | undefined, options: Options) => {
      const terminal = new ChatTerminal();
      const { workspace, trust } = options;
      const confirm = terminal.interactive ? terminal.confirm : undefined;
      cli.overrides.push(override(operatorService, () => ({ workspace, trust, confirm })));
      await converse(cli, terminal, seat, options).finally(() => terminal.close());
    });
};
