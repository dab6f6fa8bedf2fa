import * as z from "zod/mini";
import { Name, ProfileName, Variable } from "../auth/profiles.ts";
import { invalid } from "../core/errors.ts";
import { Amount, Text } from "../core/fields.ts";
import { LIMITS } from "../core/limits.ts";
import { operation } from "../core/operation.ts";
import { listModels } from "../models/list-models.ts";
import { asOrigin } from "../models/origins.ts";
import { isSecretShaped } from "../scrubber/scrub.ts";
import { checkUp } from "./check-up.ts";
import { readSeatConfig } from "./config.ts";
import { lookAt, suggestSeats, USUAL_SERVERS, withSeatNames } from "./discover.ts";
import { RosterFields, resolveMembers, resolveRoster } from "./roster.ts";
import { saveCouncil } from "./save-council.ts";

export * from "./auth-operations.ts";

export const models = operation({
  name: "models.list",
  summary: "List the models that a provider or a local server offers now.",
  input: z.strictObject({
    adapter_id: Name,
    profile_name: ProfileName,
    endpoint: z.optional(Text),
    credential_env: z.optional(Variable),
    timeout_seconds: z._default(Amount(0.001, 3600), 60),
  }),
  async run(input, context) {
    const { adapter_id, profile_name } = input;
    const endpoint = input.endpoint && asOrigin(input.endpoint);
    const listed = await listModels(context, { ...input, endpoint }, input.timeout_seconds);
    const models = withSeatNames(adapter_id, endpoint, listed);
    return { adapter_id, profile_name, remote_verified: true, model_count: models.length, models };
  },
});

export const councils = operation({
  name: "seats.councils",
  summary: "List the councils saved in config.toml.",
  input: z.object({}),
  run(_, context) {
    const { councils, default_council = null } = readSeatConfig(context);
    return { default_council, councils: Object.entries(councils).map(([name, { seats }]) => ({ name, seats })) };
  },
});

export const resolve = operation({
  name: "seats.resolve",
  summary: "Turn seat names or a saved council into members; with `fill`, into a Council's roster of three or more.",
  input: z.object({ ...RosterFields, fill: z._default(z.boolean(), false) }),
  run: (input, context) => ({ members: (input.fill ? resolveRoster : resolveMembers)(context, input) }),
});

export const discover = operation({
  name: "seats.discover",
  summary: "Look for model servers on this machine, at their usual ports or at those given, and list their models.",
  input: z.object({ servers: z._default(z.array(Text).check(z.maxLength(LIMITS.seats)), USUAL_SERVERS) }),
  async run(input, context) {
    const servers = await Promise.all(input.servers.map((server) => lookAt(context, server)));
    return { servers, suggested: suggestSeats(servers.flatMap(({ models }) => [...models])) };
  },
});

export const save = operation({
  name: "seats.save",
  summary: "Save a named council in config.toml. The first one becomes the default.",
  input: z.strictObject({
    name: z.string().check(z.regex(/^[A-Za-z0-9][\w-]{0,63}$/, "must be up to 64 letters, digits, _ and -")),
    seats: z.array(Text).check(z.minLength(1), z.maxLength(LIMITS.seats)),
    make_default: z.optional(z.boolean()),
  }),
  run(input, context) {
    if ([input.name, ...input.seats].some(isSecretShaped)) throw invalid("A name holds a secret. Leave it out.");
    resolveMembers(context, { seats: input.seats });
    return saveCouncil(context, input);
  },
});

export const check = operation({
  name: "seats.check",
  summary: "Check the config, the stores and each seat (by default, every saved one), and say what to do about faults.",
  input: z.object({ ...RosterFields, ask: z._default(z.boolean(), false), stores: z._default(z.boolean(), true) }),
  async run(input, context) {
    const checks = await checkUp(context, input);
    return { status: checks.some(({ level }) => level === "failed") ? "failed" : "ok", checks };
  },
});
