import type * as z from "zod/mini";
import { NexusError } from "../core/errors.ts";
import { parseFields } from "../core/fields.ts";

/** For a field whose wrong value has an error code of its own, while its absence stays an `invalid_request`. */
export function checkField<Schema extends z.ZodMiniType>(
  name: string,
  schema: Schema,
  value: unknown,
  code: string,
): z.output<Schema> {
  try {
    return parseFields(schema, value, { subject: name });
  } catch (error) {
    throw error instanceof NexusError ? new NexusError(code, error.message) : error;
  }
}
