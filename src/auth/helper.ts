import { execFile } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { basename, isAbsolute } from "node:path";
import * as z from "zod/mini";
import { invalid, NexusError } from "../core/errors.ts";
import type { Environment } from "../core/roots.ts";
import { isSecretShaped } from "../scrubber/scrub.ts";
import type { Helper, ProfileId } from "./profiles.ts";
import type { Secret } from "./vault.ts";

const SECONDS = 30;
const MAX_OUTPUT_BYTES = 64 * 1024;
const BASE_VARIABLES = ["PATH", "HOME", "LANG", "TMPDIR", "SYSTEMROOT", "USERPROFILE"];

const LABEL = "(?:password|passwd|passphrase|secret|token|key|credentials?|authorization|bearer)";
const SECRET_SIGNS = [
  new RegExp(`^-[\\w-]*${LABEL}$`, "i"),
  new RegExp(`${LABEL}\\s*[=:\\s]\\s*\\S`, "i"),
  // A long opaque run or a hash; a shuffled mix of cases and digits; a password's punctuation.
  /[A-Za-z0-9]{24}|(?=[A-Za-z]{0,15}\d)[A-Za-z0-9]{16}/,
  /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[\w+=-]{20,}$/,
  /^\S*(?:[!#$%^&*?~;|]\S*){2}$/,
];

const looksSecret = (argument: string): boolean =>
  isSecretShaped(argument) ||
  (!(isAbsolute(argument) && existsSync(argument)) && SECRET_SIGNS.some((sign) => sign.test(argument)));

/** A helper's command is stored and shows in process lists, so it may hold no secret. */
export function screenCommand(command: string[]): void {
  const [program = ""] = command;
  if (!isAbsolute(program) || !statSync(program, { throwIfNoEntry: false })?.isFile()) {
    throw invalid("A helper must be an existing program, named by its absolute path. Give it after --command.");
  }
  const position = command.findIndex((argument) => argument.length > 4096 || looksSecret(argument));
  if (position === -1) return;
  const cause = `The helper's argument ${position} looks like a secret, and would be stored.`;
  throw invalid(`${cause} Pass it in a variable with --helper-env, or put the command in a script.`);
}

const Printed = z.object({ access_token: z.string(), expires_in: z.nullish(z.number()) });

function secretIn(output: string): Secret | undefined {
  // Password managers print the bare key.
  if (/^[^\s{]\S{15,}$/.test(output)) return { access_token: output };
  try {
    const { access_token, expires_in } = Printed.parse(JSON.parse(output));
    return { access_token, expires_at: typeof expires_in === "number" ? Date.now() / 1000 + expires_in : undefined };
  } catch {
    return undefined;
  }
}

/** Runs a helper with no shell and next to no environment. Nothing that it prints is ever shown. */
export function runHelper(helper: Helper, id: ProfileId, parent: Environment, signal: AbortSignal): Promise<Secret> {
  const [program = "", ...args] = helper.command;
  const passed = [...BASE_VARIABLES, ...helper.environment_variables].map((name) => [name, parent[name]]);
  const env = { ...Object.fromEntries(passed), NEXUS_AUTH_ADAPTER: id.adapter_id, NEXUS_AUTH_PROFILE: id.profile_name };
  const options = { env, signal, timeout: SECONDS * 1000, maxBuffer: MAX_OUTPUT_BYTES, killSignal: "SIGKILL" as const };
  return new Promise((resolve, reject) => {
    const fail = (code: string, cause: string): void =>
      reject(new NexusError(code, `The credential helper ${basename(program)} ${cause}. Run it yourself to see why.`));
    execFile(program, args, options, (error, output) => {
      if (error?.killed) return fail("auth_timeout", `gave nothing in ${SECONDS} s`);
      if (error) return fail("credential_unavailable", `failed (${error.code ?? error.signal})`);
      const secret = secretIn(output.trim());
      return secret ? resolve(secret) : fail("auth_invalid", 'printed neither a key nor {"access_token": …}');
    })
      .stdin?.on("error", () => {})
      .end();
  });
}
