import { basename } from "node:path";
import type { ToolConfig } from "../config.ts";
import { denied } from "../tool.ts";

const NEVER = ["mkfs", "shutdown", "reboot", "poweroff", "halt"];
const RUINOUS = /\brm\s+(?:-\S+\s+){1,8}\/\*?(?:\s|;|$)|:\(\)\s*\{\s*:\s*\||\bof=\/dev\/(?:sd|hd|vd|nvme|disk)/;

/** The first word of each simple command in a line. */
const programsIn = (command: string): string[] =>
  command
    .replace(/[<>]&/g, ">")
    .split(/[;&|\n(`]/)
    .flatMap((part) => part.split(/\s+/).find((word) => word && !/^\w+=|^(?:sudo|env|exec)$/.test(word)) ?? [])
    .map((word) => basename(word.replace(/["')]/g, "")));

/** Lists catch a mistake early. They confine nothing, since an interpreter gets round them; the sandbox does that. */
export function checkCommand(command: string, { allow_commands, deny_commands }: ToolConfig["sandbox"]): void {
  const programs = programsIn(command);
  if (RUINOUS.test(command) || programs.some((program) => NEVER.includes(program.replace(/\..*/, "")))) {
    throw denied("That command could only do harm, and is never run.");
  }
  const barred = programs.find(
    (program) => deny_commands.includes(program) || (allow_commands.length > 0 && !allow_commands.includes(program)),
  );
  if (barred)
    throw denied(`${barred} is barred by the lists under [tools.sandbox] in config.toml. Use another command.`);
}
