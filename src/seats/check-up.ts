import { existsSync } from "node:fs";
import { readProfiles } from "../auth/profiles.ts";
import { toNexusError } from "../core/errors.ts";
import type { Context } from "../core/operation.ts";
import { plural } from "../core/text.ts";
import { askSeat } from "../models/ask-seat.ts";
import { listModels, type Place } from "../models/list-models.ts";
import type { Seat } from "../models/seat.ts";
import { redact } from "../scrubber/scrub.ts";
import { readSeatConfig } from "./config.ts";
import { openSeat } from "./open-seat.ts";
import { type RosterChoice, resolveMembers, resolveNames } from "./roster.ts";

export type Check = { subject: string; level: "ok" | "warning" | "failed"; detail: string };
type Finding = Omit<Check, "subject">;

const LIST_SECONDS = 15;
const GREETING = "Reply with the one word: ready";

const ok = (detail: string): Finding => ({ level: "ok", detail });

async function attempt(context: Context, subject: string, look: () => Finding | Promise<Finding>): Promise<Check> {
  try {
    const { level, detail } = await look();
    return { subject: redact(subject), level, detail: redact(detail) };
  } catch (error) {
    context.signal.throwIfAborted();
    return { subject: redact(subject), level: "failed", detail: redact(toNexusError(error).message) };
  }
}

/** What is wrong, if the seat's server does not list its model. */
async function unlisted(context: Context, { member }: Seat): Promise<Finding | undefined> {
  const { adapter_id, endpoint, credential_env, auth_profile } = member;
  const model = String(member.workspace ?? member.model ?? member.model_id);
  const place = { adapter_id, endpoint, credential_env, profile_name: auth_profile } as Place;
  const listed = await listModels(context, place, LIST_SECONDS);
  if (listed.some(({ id }) => [model, `${model}:latest`].some((name) => name.toLowerCase() === id.toLowerCase())))
    return;
  if (adapter_id === "ollama") {
    return { level: "failed", detail: `Ollama has no chat model "${model}". Run: ollama pull ${model}` };
  }
  const remedy = `See nexus models list ${adapter_id}, or try it with nexus doctor --ask.`;
  return { level: "warning", detail: `The server does not list "${model}", though it may be an alias. ${remedy}` };
}

async function checkSeat(context: Context, name: string, ask: boolean): Promise<Finding> {
  const { signal } = context;
  const members = resolveMembers(context, { seats: [name] });
  const [seat] = await Promise.all(members.map((member) => openSeat(context, member)));
  if (seat?.kind !== "model") return ok("needs no model");
  if (ask) {
    const task = { type: "chat" as const, message: GREETING, evidence: [] };
    await askSeat(seat, { messages: [{ role: "user", content: GREETING }], task, signal });
  } else {
    const fault = await unlisted(context, seat);
    if (fault) return fault;
  }
  const window = await seat.window(signal);
  const facts = [
    ask ? "answers" : "listed",
    seat.remote ? "remote" : "local",
    window ? `takes ${plural(window, "token")}` : "window unknown (set context_tokens)",
    seat.price?.cost({ input_tokens: 1, cached_tokens: 0, output_tokens: 1 }) === null && "price unknown (set price)",
  ];
  return ok(facts.filter(Boolean).join(", "));
}

async function checkWorld(context: Context): Promise<Finding> {
  type Scrubbed = { scrub: { object_count: number; defect_count: number } };
  const { scrub } = (await context.call("world.continuity.scrub", {})) as Scrubbed;
  if (scrub.defect_count === 0) return ok(`${plural(scrub.object_count, "object")}, all whole`);
  return { level: "failed", detail: `It has ${plural(scrub.defect_count, "defect")}. Run: nexus world scrub --repair` };
}

/** The stores belong to later layers, so each is reached through one of its operations. */
function checkStores(context: Context): Promise<Check[]> {
  const { roots } = context;
  const passes = (operation: string, detail: string) => async (): Promise<Finding> => {
    await context.call(operation, {});
    return ok(detail);
  };
  const optional = [
    ["trap", roots.trap, "trap.status"],
    ["agents", roots.agents, "agent.list"],
    ["memory", roots.memory, "memory.list"],
  ] as const;
  return Promise.all([
    attempt(context, "credentials", () => ok(plural(readProfiles(context).length, "profile"))),
    attempt(context, "world", () => checkWorld(context)),
    attempt(context, "ledger", passes("stenographer.verify", "whole")),
    ...optional.flatMap(([name, root, operation]) =>
      existsSync(root) ? attempt(context, name, passes(operation, "opens")) : [],
    ),
  ]);
}

/** Nothing is asked of a model, and nothing spent, unless `ask` is set. */
export async function checkUp(
  context: Context,
  choice: RosterChoice & { ask: boolean; stores: boolean },
): Promise<Check[]> {
  let names: string[] = [];
  const config = await attempt(context, "config", () => {
    const { councils, default_council } = readSeatConfig(context);
    const saved = Object.values(councils);
    names = resolveNames(context, choice);
    if (choice.council || choice.seats.length > 0) return ok(plural(saved.length, "saved council"));
    names.push(...saved.flatMap(({ seats }) => seats));
    if (default_council) return ok(`${plural(saved.length, "saved council")}; the default is ${default_council}`);
    return { level: "warning", detail: "There is no default council, so the offline engine sits. Run: nexus setup" };
  });
  const stores = choice.stores ? await checkStores(context) : [];
  const seats = [...new Set(names)].map((name) => attempt(context, name, () => checkSeat(context, name, choice.ask)));
  return [config, ...stores, ...(await Promise.all(seats))];
}
