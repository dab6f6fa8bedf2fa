import { runInNewContext } from "node:vm";
import * as z from "zod/mini";
import { Integer, Prose } from "../../core/fields.ts";

const Path = Prose(1024);

const hook = <const Name extends string, Shape extends z.core.$ZodShape>(name: Name, args: Shape) =>
  z.object({ name: z.literal(name), args: z.strictObject(args) });

const bareHook = <const Name extends string>(name: Name) => z.object({ name: z.literal(name) });

function compiles(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern));
  } catch {
    return false;
  }
}

const Hook = z.discriminatedUnion(
  "name",
  [
    hook("file_exists", { path: Path, minBytes: z.optional(Integer(0, 1e12)) }),
    hook("content_contains", { path: Path, needle: Prose(1024), isRegex: z.optional(z.boolean()) }).check(
      z.refine(({ args }) => !args.isRegex || compiles(args.needle), "has a needle that is no regular expression"),
    ),
    hook("command_exits_zero", { command: Prose(4096), cwd: z.optional(Path) }),
    hook("http_status_is", { url: z.url("must be a URL"), status: z._default(Integer(100, 599), 200) }),
    bareHook("step_acknowledged"),
    bareHook("operator_attested"),
  ],
  "must be file_exists, content_contains, command_exits_zero, http_status_is, step_acknowledged or operator_attested",
);

export const CompletionCheck = z
  .strictObject({
    hooks: z._default(z.array(Hook).check(z.maxLength(16)), []),
    judgement: z.optional(z.object({ criterion: Prose(2000) })),
    iterationCap: z.optional(Integer(1, 100)),
  })
  .check(z.refine(({ hooks, judgement }) => hooks.length > 0 || Boolean(judgement), "needs a hook or a judgement"));

/** Only `delegate` makes this one. */
export type PeerHook = { name: "peer_job_closed"; args: { peer: string; key: string } };

export type Hook = z.output<typeof Hook> | PeerHook;

export type Check = Omit<z.output<typeof CompletionCheck>, "hooks"> & { hooks: Hook[] };

/** How a check looks at the world. Each of these obeys the workspace, the sandbox and the network policy. */
export interface Probe {
  size(path: string): Promise<number | undefined>;
  text(path: string): Promise<string | undefined>;
  /** Every file, with the time of its last change. */
  files(): { name: string; changed: number }[];
  command(command: string, cwd?: string): Promise<{ ok: boolean; output: string }>;
  httpStatus(url: string): Promise<number>;
  /** The status of a job that was handed to a peer. */
  peerJob(peer: string, key: string): Promise<string | undefined>;
}

/** A cheap hook runs each cycle, and costs no iteration. */
export const isCheap = ({ name }: Hook): boolean =>
  name === "file_exists" || name === "content_contains" || name === "peer_job_closed";

export const pathsOf = ({ hooks }: Check): string[] =>
  hooks.flatMap((hook) => ("args" in hook && "path" in hook.args ? [hook.args.path] : []));

function describeHook(hook: Hook): string {
  switch (hook.name) {
    case "file_exists":
      return `the file ${hook.args.path} exists${hook.args.minBytes ? ` with ${hook.args.minBytes} bytes or more` : ""}`;
    case "content_contains":
      return `the file ${hook.args.path} ${hook.args.isRegex ? "matches" : "contains"} ${JSON.stringify(hook.args.needle)}`;
    case "command_exits_zero":
      return `the command \`${hook.args.command}\` exits 0`;
    case "http_status_is":
      return `${hook.args.url} answers ${hook.args.status}`;
    case "step_acknowledged":
      return "the agent says that it is done";
    case "operator_attested":
      return "the operator attests it";
    case "peer_job_closed":
      return `${hook.args.peer} finishes the job`;
  }
}

export const describeCheck = ({ hooks, judgement }: Check): string =>
  [...hooks.map(describeHook), ...(judgement ? [`a judge accepts: ${judgement.criterion}`] : [])].join(", and ");

/** The text is a model's, so a pattern that backtracks must not hang the run. */
const matches = (pattern: string, text: string): boolean =>
  runInNewContext('new RegExp(pattern, "m").test(text)', { pattern, text }, { timeout: 1000 });

/** Why the hook does not hold, or nothing if it does. */
export async function hookFault(hook: Hook, probe: Probe): Promise<string | undefined> {
  switch (hook.name) {
    case "file_exists": {
      const { path, minBytes = 0 } = hook.args;
      const size = await probe.size(path);
      if (size === undefined) return `${path} does not exist.`;
      return size < minBytes ? `${path} has ${size} bytes, and needs ${minBytes}.` : undefined;
    }
    case "content_contains": {
      const { path, needle, isRegex } = hook.args;
      const text = await probe.text(path);
      if (text === undefined) return `${path} does not exist.`;
      return (isRegex ? matches(needle, text) : text.includes(needle))
        ? undefined
        : `${path} lacks ${JSON.stringify(needle)}.`;
    }
    case "command_exits_zero": {
      const { ok, output } = await probe.command(hook.args.command, hook.args.cwd);
      return ok ? undefined : `\`${hook.args.command}\` failed:\n${output}`;
    }
    case "http_status_is": {
      const status = await probe.httpStatus(hook.args.url);
      return status === hook.args.status ? undefined : `${hook.args.url} answered ${status}.`;
    }
    case "peer_job_closed": {
      const status = await probe.peerJob(hook.args.peer, hook.args.key);
      return status === "closed_full" ? undefined : `The job at ${hook.args.peer} is ${status ?? "out of reach"}.`;
    }
    default:
      return undefined;
  }
}
