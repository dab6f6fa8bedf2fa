import { invalid } from "../core/errors.ts";
import type { Context } from "../core/operation.ts";
import { oneLine, plural, shorten } from "../core/text.ts";
import { listed, respond } from "../offline/engine/engine.ts";
import { lookUp } from "../offline/engine/look-up.ts";
import { memoryService } from "../offline/memory/memory.ts";
import { recipesService } from "../offline/memory/recipes.ts";
import { type Session, sessionsService, type Turn } from "./sessions.ts";
import { LEAST_QUALITY } from "./training.ts";

/** `takes` is in brackets where it may be left out. */
type Command = {
  takes?: string;
  does: string;
  run(context: Context, text: string, session: Session): string | Promise<string>;
};

const SHOWN = 20;

const lines = (items: string[]): string => items.join("\n") || "(none)";
const brief = (text: string): string => shorten(oneLine(text), 70);
const episode = ({ timestamp, input, output }: Turn): string =>
  `${timestamp.slice(0, 10)}  ${brief(input)} → ${brief(output)}`;
const toolbox = async (context: Context) => context.use((await import("../tools/shared-toolbox.ts")).toolboxService);
const tell =
  (verb: string): Command["run"] =>
  async (context, text) =>
    (await respond({ context, message: `${verb} ${text}`, thread: {}, evidence: [] })).answer;

const COMMANDS: Record<string, Command> = {
  help: {
    does: "list the commands",
    run: () =>
      lines(Object.entries(COMMANDS).map(([name, { takes = "", does }]) => `/${name} ${takes}`.padEnd(24) + does)),
  },
  ingest: {
    takes: "PATH",
    does: "keep a file, a folder or a glob to answer from",
    async run(context, path) {
      const { ingested, warnings = [] } = (await context.call("memory.ingest", { paths: [path] })) as {
        ingested: unknown[];
        warnings?: string[];
      };
      warnings.forEach(context.warn);
      return `Ingested ${plural(ingested.length, "document")}.`;
    },
  },
  knowledge: {
    does: "list the kept documents",
    run: ({ use }) => listed(use(memoryService).sources("document")) || "(none)",
  },
  remember: { takes: "FACT", does: "keep a fact", run: tell("remember") },
  recall: {
    takes: "WORDS",
    does: "find a kept fact or sentence",
    run: (context, text) => lines(lookUp(context, text)?.sources.map(({ name, quote }) => `${quote} (${name})`) ?? []),
  },
  forget: { takes: "WORDS|#N", does: "remove a fact or a document", run: tell("forget") },
  memory: { does: "list the kept facts", run: ({ use }) => listed(use(memoryService).sources("fact")) || "(none)" },
  tools: {
    does: "list the tools",
    run: async (context) =>
      lines(
        (await (await toolbox(context)).list()).map(
          (tool) => `${tool.name.padEnd(11)} ${tool.class.padEnd(10)} ${tool.summary}`,
        ),
      ),
  },
  undo: {
    does: "take back the last file change",
    run: async (context) => (await (await toolbox(context)).undo()).text,
  },
  recipes: {
    does: "list what has been learned from runs that worked",
    run: ({ use }) =>
      lines(
        use(recipesService)
          .list()
          .map(({ trigger, steps }) => `${trigger} → ${steps.map(({ tool }) => tool).join(", ")}`),
      ),
  },
  status: {
    does: "show the seat and the workspace",
    run: async (context, _, { seat, tools }) =>
      `Seat: ${seat}${tools ? ", with tools" : ""}\nWorkspace: ${(await toolbox(context)).workspace.root}`,
  },
  sessions: {
    does: "list the saved conversations",
    run: ({ use }) =>
      lines(
        use(sessionsService)
          .list(SHOWN)
          .map(({ id, updated_at, seat, name }) => `${id}  ${updated_at.slice(0, 10)}  ${seat}  ${name}`),
      ),
  },
  save: {
    takes: "NAME",
    does: "name this conversation, for --resume",
    run(_, name, session) {
      session.name = brief(name);
      return `Saved as ${session.name}.`;
    },
  },
  search: {
    takes: "[WORDS]",
    does: "find earlier turns, in any conversation",
    run: ({ use }, text) => lines(use(sessionsService).search(text, SHOWN).map(episode)),
  },
  training: {
    does: "count the turns that are fit to train on",
    run: ({ use }) => `${plural(use(sessionsService).turnsOfQuality(LEAST_QUALITY).length, "training pair")}.`,
  },
  clear: { does: "start a new conversation", run: () => "This is a new conversation." },
};

const ALIASES = new Map([
  ["longterm", "memory"],
  ["episodes", "search"],
]);

/** Carries out a message such as `/ingest notes.md`. A path such as `/etc/hosts` is no command. */
export async function runCommand(context: Context, session: Session, message: string) {
  const [, typed, text = ""] = /^\/([a-z]+)(?:\s+(.*))?$/is.exec(message) ?? [];
  if (!typed) return undefined;
  const name = ALIASES.get(typed.toLowerCase()) ?? typed.toLowerCase();
  const command = Object.hasOwn(COMMANDS, name) && COMMANDS[name];
  if (!command) throw invalid(`There is no command /${name}. /help lists them.`);
  if (!text && /^\w/.test(command.takes ?? "")) throw invalid(`Something is missing. Write /${name} ${command.takes}.`);
  return { answer: await command.run(context, text, session), ends: name === "clear" };
}
