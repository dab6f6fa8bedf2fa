import type { Host } from "../../core/host.ts";
import { protect } from "../../scrubber/scrub.ts";
import { SeatFailure } from "../seat.ts";
import type { Server } from "../server.ts";
import { NO_USAGE } from "../usage.ts";

type Where = { endpoint: string; credential_env?: string };

export async function localServer({ env }: Host, { endpoint, credential_env }: Where): Promise<Server> {
  if (!credential_env) return { origin: endpoint };
  protect(env[credential_env]?.trim() ?? "");
  return {
    origin: endpoint,
    async access() {
      const secret = env[credential_env]?.trim();
      if (secret) return { secret, headers: { authorization: `Bearer ${secret}` } };
      const message = `${credential_env} is not set. Export the server's key in it.`;
      throw new SeatFailure("credential_unavailable", message, NO_USAGE);
    },
  };
}
