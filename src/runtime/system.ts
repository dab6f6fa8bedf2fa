import * as z from "zod/mini";
import { toNexusError } from "../core/errors.ts";
import { operation } from "../core/operation.ts";
import { PROTOCOL, VERSION } from "../core/version.ts";
import { adapterIds } from "../seats/adapters.ts";
import { civicStatus } from "../society/citizenship/status.ts";
import { wallStatus } from "../society/wall/wall.ts";
import { stenographerService } from "../stenographer/stenographer.ts";
import { trapHealth } from "../trap/gate.ts";
import { GEOMETRY_ID } from "../world/geometry.ts";
import { modeIds } from "../world/modes.ts";
import { worldService } from "../world/world.ts";

type Broken = { status: "error"; error: { code: string; message: string } };

/** A part that is broken is reported as such, and does not hide the health of the rest. */
async function report<Report>(part: () => Report | Promise<Report>): Promise<Report | Broken> {
  try {
    return await part();
  } catch (thrown) {
    const { code, message } = toNexusError(thrown);
    return { status: "error", error: { code, message } };
  }
}

export const health = operation({
  name: "system.health",
  summary: "Name the protocol and version, and check that the stores open.",
  input: z.object({}),
  run: async (_, context) => ({
    protocol: PROTOCOL,
    runtime_version: VERSION,
    control_transport: "jsonl_stdio",
    actor_backends_available: adapterIds(),
    world_modes: modeIds(context.use(worldService)),
    geometry: GEOMETRY_ID,
    stenographer: await report(() => context.use(stenographerService).status()),
    bbs_wall: await report(() => wallStatus(context.use(worldService))),
    citizenship: await report(() => civicStatus(context.use(worldService))),
    trap_base: await report(() => trapHealth(context)),
  }),
});

export const operations = operation({
  name: "system.operations",
  summary: "List every operation.",
  input: z.object({}),
  run: async (_, context) => ({ operations: (await context.operations()).map(({ name }) => name) }),
});
