import { resolve } from "node:path";
import * as z from "zod/mini";
import { invalid } from "../core/errors.ts";
import { Prose, Text } from "../core/fields.ts";
import { LIMITS } from "../core/limits.ts";
import { type Context, operation } from "../core/operation.ts";
import { plural } from "../core/text.ts";
import { readEvidence } from "../evidence/read-files.ts";
import { redact, scrub } from "../scrubber/scrub.ts";
import { lookUp } from "./engine/look-up.ts";
import { forget, remember } from "./memory/facts.ts";
import { memoryService } from "./memory/memory.ts";
import { recipesService } from "./memory/recipes.ts";

export const memoryRemember = operation({
  name: "memory.remember",
  summary: "Keep a fact.",
  input: z.object({ fact: Prose(2000) }),
  run: ({ fact }, context) => remember(context, fact),
});

export const memoryForget = operation({
  name: "memory.forget",
  summary: "Remove one fact or document, by #number, name or words. If several fit, none is removed.",
  input: z.strictObject({ subject: Prose(2000) }),
  run: ({ subject }, context) => forget(context, subject.trim()),
});

export const memoryRecall = operation({
  name: "memory.recall",
  summary: "Answer a question with a sentence of the kept facts and documents, or with null.",
  input: z.object({ question: Prose(LIMITS.questionChars) }),
  run: ({ question }, context) => lookUp(context, redact(question)) ?? { answer: null, sure: false, sources: [] },
});

export const memoryList = operation({
  name: "memory.list",
  summary: "List the kept facts, documents and recipes.",
  input: z.object({}),
  run: (_, { use }) => ({
    facts: use(memoryService).sources("fact"),
    documents: use(memoryService).sources("document"),
    recipes: use(recipesService).list(),
  }),
});

const Given = z.object({
  name: Text,
  text: z.string().check(z.maxLength(LIMITS.evidenceFileBytes)),
  /** What tells it from another document of the same name, such as its full path. */
  origin: z.optional(Text),
});

async function readInWorkspace(context: Context, paths: string[]): Promise<z.output<typeof Given>[]> {
  if (paths.length === 0) return [];
  const { toolboxService } = await import("../tools/shared-toolbox.ts");
  const { workspace } = context.use(toolboxService);
  const { root, closed } = workspace;
  for (const path of paths) workspace.resolve(path);
  const { documents, warnings } = await readEvidence(paths, { cwd: root, roots: [root], closed });
  warnings.forEach(context.warn);
  return documents.map((document) => ({ ...document, origin: resolve(root, document.name) }));
}

export const memoryIngest = operation({
  name: "memory.ingest",
  summary: "Keep documents to answer from: texts, or paths in the workspace. A new version replaces the old.",
  input: z.object({ documents: z._default(z.array(Given), []), paths: z._default(z.array(Text), []) }),
  async run({ documents, paths }, context) {
    const given = [...documents, ...(await readInWorkspace(context, paths))];
    if (given.length === 0) throw invalid("There is nothing to ingest. Name a file, a folder or a glob.");
    const ingested = given.map((document) => {
      const name = redact(document.name);
      const { text, events } = scrub(document.text.toWellFormed());
      if (events.length > 0) context.warn(`Redacted ${plural(events.length, "secret")} in ${name}.`);
      const id = context.use(memoryService).add("document", { name, text }, redact(document.origin ?? name));
      return { id, name };
    });
    return { ingested };
  },
});
