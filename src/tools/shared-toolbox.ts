import { service } from "../core/host.ts";
import { operatorService } from "./operator.ts";
import { Toolbox } from "./toolbox.ts";

/** The tools of chats and of `tools.call`, which share one undo stack. */
export const toolboxService = service((host) => new Toolbox(host, { ...host.use(operatorService), caller: "user" }));
