import type { RootOptions } from "../../core/roots.ts";

/** The flags that every command takes. */
export const ROOT_FLAGS = [
  { flag: "--config", option: "config", value: "file", help: "read this config.toml" },
  { flag: "--world", option: "world", value: "dir", help: "keep the world here" },
  { flag: "--stenographer-root", option: "stenographerRoot", value: "dir", help: "keep the ledger here" },
  { flag: "--trap-root", option: "trapRoot", value: "dir", help: "keep Trap Base here" },
  { flag: "--auth-root", option: "authRoot", value: "dir", help: "keep credentials here" },
] as const;

/** The root options, if the arguments are `rpc` and root flags alone. */
export function plainRpcOptions(args: string[]): RootOptions | undefined {
  const options: RootOptions = {};
  const others: string[] = [];
  for (let at = 0; at < args.length; at += 1) {
    const known = ROOT_FLAGS.find(({ flag }) => flag === args[at]);
    if (known && at + 1 < args.length) options[known.option] = args[++at];
    else others.push(args[at] as string);
  }
  return others.join(" ") === "rpc" ? options : undefined;
}
