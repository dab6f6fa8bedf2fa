import { NexusError, toNexusError } from "./errors.ts";
import { parseFields } from "./fields.ts";
import { type Host, writeAdmission } from "./host.ts";
import type { Context, Operation, Progress } from "./operation.ts";

/** A module that exports operations and nothing else. It loads when a name with one of its prefixes is first called. */
export interface Family {
  prefixes: readonly string[];
  load(): Promise<Record<string, Operation>>;
}

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (event: Progress) => void;
}

export interface Dispatcher {
  call(name: string, input: object, options?: CallOptions): Promise<object>;
  operations(): Promise<Operation[]>;
}

/** The rules that every operation shares. `redact` cleans errors and warnings, which may echo the input. */
export function createDispatcher(
  host: Host,
  families: readonly Family[],
  redact: (text: string) => string,
): Dispatcher {
  const loaded = new Map<string, Operation>();
  const neverAborted = new AbortController().signal;

  async function load(family: Family): Promise<void> {
    for (const declared of Object.values(await family.load())) loaded.set(declared.name, declared);
  }

  async function find(name: string): Promise<Operation> {
    for (const family of families) {
      if (!loaded.has(name) && family.prefixes.some((prefix) => name.startsWith(prefix))) await load(family);
    }
    const found = loaded.get(name);
    if (found) return found;
    throw new NexusError("unknown_operation", `There is no operation "${name}". system.operations lists them.`);
  }

  async function operations(): Promise<Operation[]> {
    await Promise.all(families.map(load));
    return [...loaded.values()].filter(({ unlisted }) => !unlisted).sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  async function call(name: string, input: object, options: CallOptions = {}): Promise<object> {
    try {
      const declared = loaded.get(name) ?? (await find(name));
      const fields = parseFields(declared.input, input, { subject: name, codes: declared.codes });
      const known = declared.input.shape;
      const warnings = Object.keys(input)
        .filter((key) => !Object.hasOwn(known, key) && !Object.hasOwn(fields, key))
        .map((key) => `The field "${key}" was ignored. ${name} takes: ${Object.keys(known).join(", ") || "nothing"}.`);
      const context: Context = {
        ...host,
        signal: options.signal ?? neverAborted,
        report: options.onProgress,
        warn: (message) => warnings.push(message),
        call: (other, otherInput) => call(other, otherInput, options),
        operations,
      };
      context.signal.throwIfAborted();
      if (declared.writes) await host.use(writeAdmission)();
      const response: { status: string; warnings?: string[] } = {
        status: "ok",
        ...(await declared.run(fields, context)),
      };
      if (warnings.length > 0) response.warnings = [...warnings.map(redact), ...(response.warnings ?? [])];
      return response;
    } catch (thrown) {
      const { code, message } = toNexusError(thrown);
      throw Object.assign(new NexusError(code, redact(message).slice(0, 8000)), { cause: thrown });
    }
  }

  return { call, operations };
}
