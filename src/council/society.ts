import { NexusError } from "../core/errors.ts";
import { service } from "../core/host.ts";
import type { JsonObject } from "../core/json.ts";
import type { Context } from "../core/operation.ts";
import type { Seat } from "../models/seat.ts";

export const ROLES = ["civic_proxy", "failsafe_relief"] as const;

export type Role = (typeof ROLES)[number];

export interface Society {
  /** Throws unless the seat may sit in this civic mode. Gives its proxy, if one sits for it. */
  admit(context: Context, seat: Seat, modeId: string): Promise<{ seat: Seat; replacement: JsonObject } | undefined>;
  /** A stand-in whose text, never its ballot, is worded by the local model configured for the role. */
  voice(context: Context, role: Role, seat: Seat, modeId: string): Promise<Seat>;
}

/** What citizenship adds to seating. The runtime plugs it in; a world without it has no citizens. */
export const societyService = service<Society>(() => ({
  admit: () =>
    Promise.reject(new NexusError("citizen_mode_requires_registration", "This mode is for citizens. Choose another.")),
  voice: async (_context, _role, seat) => seat,
}));
