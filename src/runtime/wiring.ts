import { type Override, override } from "../core/host.ts";
import { societyService } from "../council/society.ts";

/** Where later layers plug into earlier ones. This loads at start-up, so whatever is heavy sits behind `import()`. */
export const WIRING: Override[] = [
  override(societyService, () => ({
    admit: async (...seating) => (await import("../society/citizenship/seating.ts")).admit(...seating),
    voice: async (_context, _role, seat) => seat,
  })),
];
