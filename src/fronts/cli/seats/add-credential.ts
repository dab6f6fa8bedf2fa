import { text } from "node:stream/consumers";
import { addProfile, checkAddable, type Origin } from "../../../auth/manage.ts";
import { CLOUD, isCloud, isLocal } from "../../../auth/providers.ts";
import { invalid } from "../../../core/errors.ts";
import type { Host } from "../../../core/host.ts";
import { harmless, oneLine } from "../../../core/text.ts";
import { egressService } from "../../../models/egress.ts";
import { endpointOf } from "../../../models/list-models.ts";
import { asOrigin } from "../../../models/origins.ts";
import type { Cli } from "../cli.ts";
import { answer, credentialHost, ON_STDERR, openInBrowser, tell } from "./prompts.ts";

export const METHODS = ["api-key", "browser-key", "env", "external-command", "browser", "device"] as const;

export interface AddOptions {
  method?: (typeof METHODS)[number];
  profile: string;
  replace?: boolean;
  env?: string;
  helperEnv?: string[];
  helper?: string[];
  endpoint?: string;
  keyring: boolean;
  open: boolean;
}

async function readKey(adapter: string): Promise<Origin> {
  const typed = async (): Promise<string> => {
    const { password } = await import("@clack/prompts");
    return answer(password({ message: `Paste the key for ${adapter}`, ...ON_STDERR }));
  };
  return { flow: "api_key", secret: { access_token: await (process.stdin.isTTY ? typed() : text(process.stdin)) } };
}

async function originFor(cli: Cli, host: Host, adapter: string, options: AddOptions): Promise<Origin> {
  const cloud = isCloud(adapter) ? CLOUD[adapter] : undefined;
  const show = (url: string, code?: string): void => {
    tell(`Open ${url}${code ? ` and enter the code ${oneLine(harmless(code))}` : ""}`);
    if (options.open && !code) openInBrowser(url);
  };
  const method = options.method ?? (options.helper ? "external-command" : options.env ? "env" : "api-key");
  switch (method) {
    case "api-key":
      return readKey(adapter);
    case "browser-key":
      if (!cloud) throw invalid(`${adapter} has no page for making keys. Use --method api-key.`);
      show(cloud.setupUrl);
      return readKey(adapter);
    case "env": {
      const variable = options.env ?? cloud?.keyVariable;
      if (!variable) throw invalid("Name the variable that holds the key, with --env NAME.");
      return { flow: "environment", variable };
    }
    case "external-command":
      return { flow: "external_command", command: options.helper ?? [], variables: options.helperEnv ?? [] };
    default: {
      const { signIn } = await import("../../../auth/oauth/sign-in.ts");
      const flow = method === "device" ? "device_code" : "browser_pkce";
      return signIn(host, { adapterId: adapter, flow, transport: host.use(egressService), signal: cli.signal, show });
    }
  }
}

export async function addCredential(cli: Cli, adapter: string, options: AddOptions) {
  const host = credentialHost(cli);
  if (isCloud(adapter) && options.endpoint) throw invalid(`${adapter} has a fixed address. Drop --endpoint.`);
  const wanted = {
    adapter_id: adapter,
    profile_name: options.profile,
    endpoint: isLocal(adapter) ? endpointOf(adapter, options.endpoint && asOrigin(options.endpoint)) : undefined,
    replace: options.replace,
    inFile: !options.keyring,
  };
  checkAddable(host, wanted);
  return addProfile(host, wanted, await originFor(cli, host, adapter, options));
}
