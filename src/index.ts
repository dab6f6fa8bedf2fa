export type { CallOptions } from "./core/dispatcher.ts";
export { NexusError } from "./core/errors.ts";
export type { Progress } from "./core/operation.ts";
export type { Verdict } from "./council/verdict.ts";
export type { InputOf, OperationName, OutputOf, Runtime, RuntimeOptions } from "./runtime/runtime.ts";
export { openRuntime } from "./runtime/runtime.ts";
