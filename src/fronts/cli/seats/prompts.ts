import { spawn } from "node:child_process";
import { cancelled } from "../../../core/errors.ts";
import { type Host, openHost } from "../../../core/host.ts";
import type { Cli } from "../cli.ts";

export const canPrompt = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Prompts go to stderr, so that stdout holds only the result. */
export const ON_STDERR = { output: process.stderr };

/** A prompt's answer. Ctrl-C and Escape end the command. */
export async function answer<Value>(prompt: Promise<Value>): Promise<Exclude<Value, symbol>> {
  const value = await prompt;
  if (typeof value === "symbol") throw cancelled();
  return value as Exclude<Value, symbol>;
}

export const tell = (line: string): void => void process.stderr.write(`${line}\n`);

/** Credentials are added beneath the operations, since no operation may take one. */
export const credentialHost = (cli: Cli): Host =>
  openHost({ roots: cli.runtime.roots, env: process.env, inMemory: false, ambientKeys: true }, []);

const OPENERS: Record<string, string[]> = { darwin: ["open"], win32: ["rundll32", "url.dll,FileProtocolHandler"] };

/** The address is always printed too, so a machine with no browser loses nothing. */
export function openInBrowser(url: string): void {
  const [program = "xdg-open", ...args] = OPENERS[process.platform] ?? [];
  spawn(program, [...args, url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}
