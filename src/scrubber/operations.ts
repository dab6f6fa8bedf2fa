import * as z from "zod/mini";
import { operation } from "../core/operation.ts";
import { scrub } from "./scrub.ts";

export const scrubPreview = operation({
  name: "security.scrub_preview",
  summary: "Show a text as models and stores would get it, with its secrets removed. Stores nothing.",
  input: z.object({ text: z.string() }),
  run: ({ text }) => scrub(text),
});
