import { NexusError } from "../core/errors.ts";

export const trapError = (code: string, message: string): NexusError => new NexusError(`trap_${code}`, message);
