import type { Outcome } from "./discern.ts";

export const AUTONOMY_LEVELS = Object.freeze(["low", "medium", "high"] as const);

export type Autonomy = (typeof AUTONOMY_LEVELS)[number];

export function autonomyResolve(
  { outcome }: { outcome: Outcome },
  autonomy: Autonomy,
): "execute" | "wait_operator" | "retry_decide" {
  if (outcome === "pass") return "execute";
  if (outcome === "modify") return autonomy === "low" ? "wait_operator" : "execute";
  return autonomy === "high" ? "retry_decide" : "wait_operator";
}
