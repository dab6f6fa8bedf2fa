// This loads at every start, so with no incident it checks one file and loads nothing.
import { NexusError } from "../core/errors.ts";
import { type Host, override, service } from "../core/host.ts";
import { isLocked } from "./lock-sign.ts";

export function refuseWhileLocked(host: Host): void {
  if (!isLocked(host)) return;
  throw new NexusError(
    "trap_incident_active",
    "The world is read-only during a Trap Base incident. Wait for it to end, or run: nexus trap emergency-close",
  );
}

/** Whether an incident is open, after closing one whose owner has died. */
const isActive = async (host: Host): Promise<boolean> =>
  (await import("./base.ts")).openBase(host).current !== undefined;

export function admitWrite(host: Host): Promise<void> | undefined {
  return isLocked(host) ? isActive(host).then(() => refuseWhileLocked(host)) : undefined;
}

export const INCIDENT_FORMAT = { supported: true, schema_version: "nexus-trap-incident/1", max_active_incidents: 1 };

export const trapHealth = async (host: Host) => ({
  ...INCIDENT_FORMAT,
  active: isLocked(host) && (await isActive(host)),
});

export const mayOpenIncidents = service(() => false);

/** Lets a runtime open incidents. Only a front that an operator works at a terminal may pass it to `openRuntime`. */
export const AT_THE_TERMINAL = override(mayOpenIncidents, () => true);
