import { toNexusError } from "../core/errors.ts";
import { redact } from "../scrubber/scrub.ts";

/** How every front reports a failure as JSON. */
export function errorEnvelope(thrown: unknown): { status: "error"; error: { code: string; message: string } } {
  const { code, message } = toNexusError(thrown);
  return { status: "error", error: { code, message: redact(message) } };
}
