import { type Override, override, writeAdmission, writeGate } from "../core/host.ts";
import { societyService } from "../council/society.ts";
import { admitWrite, refuseWhileLocked } from "../trap/gate.ts";

/** Where later layers plug into earlier ones. This loads at start-up, so whatever is heavy sits behind `import()`. */
export const WIRING: Override[] = [
  override(writeGate, (host) => () => refuseWhileLocked(host)),
  override(writeAdmission, (host) => () => admitWrite(host)),
  override(societyService, () => ({
    admit: async (...seating) => (await import("../society/citizenship/seating.ts")).admit(...seating),
    voice: async (...standIn) => (await import("../society/roles/roles.ts")).voice(...standIn),
  })),
];
