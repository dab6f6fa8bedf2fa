import * as z from "zod/mini";
import { toNexusError } from "../core/errors.ts";
import { operation } from "../core/operation.ts";
import { PROTOCOL, VERSION } from "../core/version.ts";
import { adapterIds } from "../seats/adapters.ts";
import { wallStatus } from "../society/wall/wall.ts";
import { stenographerService } from "../stenographer/stenographer.ts";
import { GEOMETRY_ID } from "../world/geometry.ts";
import { modeIds } from "../world/modes.ts";
import { worldService } from "../world/world.ts";

/** A part that is broken is reported as such, and does not hide the health of the rest. */
function report<Report>(part: () => Report): Report | { status: "error"; error: { code: string; message: string } } {
  try {
    return part();
  } catch (thrown) {
    const { code, message } = toNexusError(thrown);
    return { status: "error", error: { code, message } };
  }
}

export const health = operation({
  name: "system.health",
  summary: "Name the protocol and version, and check that the stores open.",
  input: z.object({}),
  run: (_, { use }) => ({
    protocol: PROTOCOL,
    runtime_version: VERSION,
    control_transport: "jsonl_stdio",
    actor_backends_available: adapterIds(),
    world_modes: modeIds(use(worldService)),
    geometry: GEOMETRY_ID,
    stenographer: report(() => use(stenographerService).status()),
    bbs_wall: report(() => wallStatus(use(worldService))),
  }),
});

export const operations = operation({
  name: "system.operations",
  summary: "List every operation.",
  input: z.object({}),
  run: async (_, context) => ({ operations: (await context.operations()).map(({ name }) => name) }),
});
