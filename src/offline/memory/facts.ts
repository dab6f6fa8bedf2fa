import type { Host } from "../../core/host.ts";
import { oneLine } from "../../core/text.ts";
import { scrub } from "../../scrubber/scrub.ts";
import { meaningfulStems } from "../reading/stems.ts";
import { memoryService, type Source } from "./memory.ts";

export function remember(host: Host, given: string) {
  const { text, changed } = scrub(oneLine(given.toWellFormed()));
  return { id: host.use(memoryService).add("fact", { name: text, text }), fact: text, redacted: changed };
}

/** The facts that hold every word of a subject, newest first. */
export function factsAbout(host: Host, subject: string): Source[] {
  const wanted = meaningfulStems(subject);
  return host
    .use(memoryService)
    .sources("fact")
    .filter(({ name }) => wanted.every((stem) => meaningfulStems(name).includes(stem)));
}

/** Removes the one thing that a number, a document's name or some words pick out. If they fit several, none goes. */
export function forget(host: Host, subject: string): { forgotten: Source | null; matches: Source[] } {
  const memory = host.use(memoryService);
  const all = [...memory.sources("fact"), ...memory.sources("document")];
  const exact = all.filter(({ id, name }) => `#${id}` === subject || name === subject);
  const byWords = exact.length === 0 && !subject.startsWith("#") && meaningfulStems(subject).length > 0;
  const matches = byWords ? factsAbout(host, subject) : exact;
  const forgotten = (matches.length === 1 && matches[0]) || null;
  if (forgotten) memory.remove(forgotten);
  return { forgotten, matches };
}
