import { NexusError } from "../core/errors.ts";
import { redact } from "../scrubber/scrub.ts";

const LISTED = 20;
/** Errors that belong to one row. Any other, such as a full disk, ends the run. */
const ROW_ERRORS = ["invalid_request", "adapter_unavailable", "batch_stopped"];

/** The reason that a row failed. An error that is not the row's own is thrown on. */
export function rowError(error: unknown): string {
  if (error instanceof NexusError && ROW_ERRORS.includes(error.code)) return redact(error.message);
  throw error;
}

/** Counts the rows that something is wrong with, and lists the first few. */
export class Problems {
  count = 0;
  readonly first: { line: number; message: string }[] = [];

  add(line: number, message: string): void {
    if (++this.count <= LISTED) this.first.push({ line, message });
  }
}
