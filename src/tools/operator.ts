import { service } from "../core/host.ts";
import type { ToolboxOptions } from "./toolbox.ts";

export type Operator = Pick<ToolboxOptions, "workspace" | "trust" | "confirm">;

/** What the person who started NEXUS allows. No request can set it, and by default nobody can be asked. */
export const operatorService = service<Operator>(() => ({}));
