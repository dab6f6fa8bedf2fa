import type { Define } from "../cli.ts";
import { backups } from "./world/backups.ts";
import { instruments } from "./world/instruments.ts";
import { lineage } from "./world/lineage.ts";
import { objects } from "./world/objects.ts";
import { presence } from "./world/presence.ts";

export const world: Define = (command, cli) => {
  for (const define of [objects, lineage, presence, backups, instruments]) define(command, cli);
  command.addHelpText("after", "\nWhere a ref is asked for, its first few hex digits will do.");
};
