import type * as z from "zod/mini";
import type { Host } from "./host.ts";

export type SeatState = "thinking" | "answered" | "absent" | "not asked";

/** What an operation reports while it runs. All text in it has been scrubbed. */
export type Progress =
  | { type: "round"; name: string }
  | { type: "seat"; member_id: string; state: SeatState; detail?: string }
  /** Everything that the seat has said so far in this turn. A ballot is sealed, so it never streams. */
  | { type: "text"; member_id: string; text: string }
  | { type: "progress"; label: string; done: number; total: number; detail?: string };

/** What one call of an operation may reach. */
export interface Context extends Host {
  signal: AbortSignal;
  /** Absent when nobody listens, so that the work of reporting can be skipped. */
  report?: (event: Progress) => void;
  /** Adds a line to the response's `warnings`. */
  warn(message: string): void;
  /** Runs another operation with the same signal and listener. */
  call(name: string, input: object): Promise<object>;
  /** Every operation. This loads them all. */
  operations(): Promise<Operation[]>;
}

export interface Operation<
  Name extends string = string,
  Input extends z.ZodMiniObject = z.ZodMiniObject,
  Output extends object = object,
> {
  name: Name;
  summary: string;
  /** `z.strictObject` refuses unknown fields; `z.object` ignores them with a warning. */
  input: Input;
  /** The error code for a bad field, where it is not `invalid_request`. */
  codes?: Record<string, string>;
  /** Whether it changes the world. */
  writes?: boolean;
  /** Callable, but left out of every list. */
  unlisted?: boolean;
  /** The response's fields. `status` is `"ok"` unless one is returned. */
  run(input: z.output<Input>, context: Context): Output | Promise<Output>;
}

export const operation = <const Name extends string, Input extends z.ZodMiniObject, Output extends object>(
  declaration: Operation<Name, Input, Output>,
): Operation<Name, Input, Output> => declaration;
