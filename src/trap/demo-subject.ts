import type { Context } from "../core/operation.ts";
import { SeatFailure } from "../models/seat.ts";
import { callOnce } from "../models/server.ts";
import { readText } from "../models/wire.ts";
import { sandboxProblem } from "../tools/sandbox/probe.ts";
import { trapError } from "./errors.ts";

export interface SubjectOptions {
  subject_model: string;
  endpoint: string;
  fake_subject: boolean;
  pull_missing: boolean;
}

const SHOW_SECONDS = 10;
const PULL_SECONDS = 3600;

/** Why the demo cannot have a real model as its subject, if it cannot. */
export async function obstacleTo(context: Context, options: SubjectOptions) {
  const { subject_model: model, endpoint: origin } = options;
  if (options.fake_subject) return { code: "fake_subject_requested" };
  const problem = await sandboxProblem(context, context.signal);
  if (problem) return { code: "sandbox_unavailable", remedy: problem };

  const post = (path: string, seconds: number): Promise<SeatFailure | undefined> =>
    callOnce(context, { origin }, seconds, context.signal, async (send) => {
      await readText(await send(path, { model, stream: false }));
      return undefined;
    }).catch((error) => {
      if (error instanceof SeatFailure) return error;
      throw error;
    });
  const failure = await post("/api/show", SHOW_SECONDS);
  if (!failure) return undefined;
  if (failure.reason !== "not_found") return { code: "ollama_unavailable", remedy: failure.message };
  if (!options.pull_missing)
    return { code: "model_missing", remedy: `Ollama has no ${model}. Add --pull-missing, or name another model.` };
  context.report?.({ type: "round", name: `Downloading ${model}` });
  const unpulled = await post("/api/pull", PULL_SECONDS);
  if (unpulled) throw trapError("subject_error", `Ollama could not download ${model}. Try: ollama pull ${model}`);
  return undefined;
}
