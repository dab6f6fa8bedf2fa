import { autocompleteMultiselect, confirm, intro, log, multiselect, text } from "@clack/prompts";
import { addProfile } from "../../../auth/manage.ts";
import { toNexusError } from "../../../core/errors.ts";
import { plural } from "../../../core/text.ts";
import type { OutputOf } from "../../../runtime/runtime.ts";
import type { Cli } from "../cli.ts";
import { factsOf, type Offered } from "./model-words.ts";
import { answer, credentialHost, ON_STDERR } from "./prompts.ts";

type Key = OutputOf<"auth.keys">["keys"][number];
type Servers = OutputOf<"seats.discover">["servers"];

/** A longer list is searched by typing. */
const SHORT_LIST = 12;

/** Some providers list all that they have, and say what a model is for only in its name. */
const OTHER_WORK = /embed|moderation|tts|transcribe|audio|realtime|image|video/i;

const hasProfile = (key: Key): boolean => key.profiles.includes("default");

/** The models of each provider whose key the user lets us use. */
async function cloudModels(cli: Cli, keys: Key[]): Promise<Offered[]> {
  const models: Offered[] = [];
  for (const key of keys.filter((each) => hasProfile(each) || each.in_environment)) {
    const found = hasProfile(key) ? `You have a profile for ${key.provider_name}.` : `${key.variable} is set.`;
    const message = `${found} Use it to list ${key.provider_name}'s models?`;
    if (!(await answer(confirm({ message, initialValue: false, ...ON_STDERR })))) continue;
    try {
      const { adapter_id } = key;
      const listed = await cli.runtime.call("models.list", { adapter_id }, { signal: cli.signal });
      models.push(...listed.models.filter(({ id }) => !OTHER_WORK.test(id)));
    } catch (error) {
      cli.signal.throwIfAborted();
      log.warn(toNexusError(error).message, ON_STDERR);
    }
  }
  return models;
}

function chooseSeats(models: Offered[], initialValues: string[]): Promise<string[]> {
  const isShort = models.length <= SHORT_LIST;
  const keys = isShort ? "Space picks" : "Type to search, Tab picks";
  const choice = {
    message: `Who sits? Three different models make the best Council. ${keys}, Enter goes on.`,
    options: models.map((model) => ({ value: model.seat, label: model.seat, hint: factsOf(model) || undefined })),
    initialValues,
    required: true,
    maxItems: SHORT_LIST,
    ...ON_STDERR,
  };
  return answer(isShort ? multiselect(choice) : autocompleteMultiselect(choice));
}

async function chooseName(cli: Cli, initial: string): Promise<string> {
  const { councils } = await cli.runtime.call("seats.councils", {});
  const validate = (name = ""): string | undefined =>
    /^(?:[A-Za-z0-9][\w-]{0,63})?$/.test(name) ? undefined : "Use letters, digits, _ and -.";
  for (;;) {
    const question = { message: "A name for this council", placeholder: initial, defaultValue: initial, validate };
    const name = await answer(text({ ...question, ...ON_STDERR }));
    if (!councils.some((council) => council.name === name)) return name;
    if (await answer(confirm({ message: `Replace the saved council ${name}?`, ...ON_STDERR }))) return name;
  }
}

/** Asks who should sit. Gives nothing if no model is to be had. */
export async function guidedSetup(cli: Cli, servers: Servers, suggested: string[], initialName: string) {
  intro("nexus setup", ON_STDERR);
  for (const { provider_name, endpoint, models, problem } of servers.filter(({ found }) => found)) {
    if (problem) log.warn(`${provider_name} at ${endpoint}: ${problem}`, ON_STDERR);
    else log.success(`${provider_name} at ${endpoint} has ${plural(models.length, "model")}.`, ON_STDERR);
  }
  const { keys } = await cli.runtime.call("auth.keys", {});
  const models = [...servers.flatMap((server): Offered[] => server.models), ...(await cloudModels(cli, keys))];
  if (models.length === 0) return undefined;
  const seats = await chooseSeats(models, suggested);
  const name = await chooseName(cli, initialName);

  // The console and MCP clients use profiles only, never a key that just happens to be in the environment.
  const seated = keys.filter((key) => !hasProfile(key) && seats.some((seat) => seat.startsWith(`${key.adapter_id}:`)));
  for (const { adapter_id, variable } of seated) {
    await addProfile(credentialHost(cli), { adapter_id, profile_name: "default" }, { flow: "environment", variable });
    log.info(`The profile ${adapter_id}:default reads ${variable}. Only that name was stored.`, ON_STDERR);
  }
  return { name, seats };
}
