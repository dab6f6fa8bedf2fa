import { errorCode, invalid } from "../../core/errors.ts";

/** The queue's libraries are optional, so they may not be installed. */
export const loadQueue = <Module>(load: () => Promise<Module>): Promise<Module> =>
  load().catch((error) => {
    if (!errorCode(error)?.endsWith("MODULE_NOT_FOUND")) throw error;
    throw invalid("A queue needs bullmq and ioredis. Install NEXUS again with npm's --include=optional.");
  });
