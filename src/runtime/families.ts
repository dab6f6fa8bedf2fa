import type { Family } from "../core/dispatcher.ts";

/** The operation table. To add operations, export them from a family's module, or add a line here for a new one. */
export const FAMILIES = [
  { prefixes: ["system."], load: () => import("./system.ts") },
  { prefixes: ["security."], load: () => import("../scrubber/operations.ts") },
  { prefixes: ["world.minority."], load: () => import("../council/search-operations.ts") },
  { prefixes: ["world."], load: () => import("../world/operations.ts") },
  { prefixes: ["stenographer."], load: () => import("../stenographer/operations.ts") },
  { prefixes: ["council."], load: () => import("../council/operations.ts") },
  { prefixes: ["receipt.", "telemetry."], load: () => import("../council/receipts/operations.ts") },
  { prefixes: ["failsafe."], load: () => import("../council/failsafe/operations.ts") },
  { prefixes: ["actor.", "chat."], load: () => import("../chat/operations.ts") },
  { prefixes: ["auth.", "models.", "seats."], load: () => import("../seats/operations.ts") },
  { prefixes: ["review."], load: () => import("../review/operations.ts") },
  { prefixes: ["history.", "receipt."], load: () => import("../history/operations.ts") },
  {
    prefixes: [
      "world.relation.",
      "world.hypothesis.",
      "world.experiment.",
      "world.persistence.",
      "world.mode.history",
      "world.graph",
    ],
    load: () => import("../world/lineage/operations.ts"),
  },
  {
    prefixes: ["world.lattice.", "world.place", "world.move", "world.migrate", "world.presence"],
    load: () => import("../world/presence/operations.ts"),
  },
  { prefixes: ["world.export", "world.import"], load: () => import("../world/exchange/operations.ts") },
  {
    prefixes: ["world.continuity.", "world.ark.", "world.recovery."],
    load: () => import("../world/continuity/operations.ts"),
  },
  { prefixes: ["instrument."], load: () => import("../world/instruments/operations.ts") },
  { prefixes: ["three_minds."], load: () => import("../society/three-minds/operations.ts") },
  { prefixes: ["wall."], load: () => import("../society/wall/operations.ts") },
  { prefixes: ["batch.", "eval."], load: () => import("../batch/operations.ts") },
  { prefixes: ["tools."], load: () => import("../tools/operations.ts") },
  { prefixes: ["memory."], load: () => import("../offline/operations.ts") },
  { prefixes: ["agent."], load: () => import("../agent/operations.ts") },
  { prefixes: ["citizen."], load: () => import("../society/citizenship/operations.ts") },
  { prefixes: ["local.roles."], load: () => import("../society/roles/operations.ts") },
  { prefixes: ["culture.", "progression."], load: () => import("../society/culture/operations.ts") },
  { prefixes: ["game.", "long.shift.", "psyche.chess."], load: () => import("../games/operations.ts") },
  { prefixes: ["trap."], load: () => import("../trap/operations.ts") },
] as const satisfies readonly Family[];
