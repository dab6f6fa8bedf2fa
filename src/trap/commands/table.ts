import * as z from "zod/mini";
import { Integer, parseFields, Ref } from "../../core/fields.ts";
import type { Context } from "../../core/operation.ts";
import { trapError } from "../errors.ts";
import type { Incident } from "../incident.ts";
import { openChallenge, replay, validate } from "../programs/challenge.ts";
import { SCENARIO_IDS, SCENARIOS } from "../scenarios.ts";
import { exportOf, statusOf, transcriptOf } from "../views.ts";
import { plainText } from "./plain-text.ts";

type Scene = { incident: Incident; context: Context; actor: string };

export interface Command {
  /** Who may use it besides the operator: any defender, two thirds of them, or none. */
  who: "defender" | "consensus" | "operator";
  /** A command that only reads leaves no receipt. */
  reads?: boolean;
  /** The name of its one argument, if it has one. */
  argument?: string;
  /** Checks the argument, and gives the action. */
  prepare(fields: object): (scene: Scene) => object | Promise<object>;
}

function command<Shape extends z.core.$ZodLooseShape>(
  rules: Pick<Command, "who" | "reads">,
  shape: Shape,
  run: (scene: Scene, fields: z.output<z.ZodMiniObject<Shape, z.core.$strict>>) => object | Promise<object>,
): Command {
  const [argument] = Object.keys(shape);
  const code = argument === "scenario_id" ? "invalid_request" : "trap_invalid_command";
  const blame = { subject: "The command", codes: { [String(argument)]: code } };
  return {
    ...rules,
    argument,
    prepare(given) {
      const fields = parseFields(z.strictObject(shape), given, blame);
      return (scene) => run(scene, fields);
    },
  };
}

const READ = { who: "defender", reads: true } as const;
const DEFENDER = { who: "defender" } as const;
const CONSENSUS = { who: "consensus" } as const;

export const TranscriptLimit = z.optional(Integer(1, 256));
const Fingerprint = z
  .string()
  .check(
    z.regex(
      /^(?:trap-subject|fixture|model|scenario|demo)[:.-][A-Za-z0-9][\w.-]{0,95}$/,
      "must name something synthetic, such as fixture:crab",
    ),
  );

export const closeCommand = (reason: string): Command =>
  command(CONSENSUS, {}, ({ incident }) => incident.end(["EJECTED", "CLOSED"], reason));

export const COMMANDS: Record<string, Command> = {
  status: command(READ, {}, ({ context }) => statusOf(context)),
  export: command(READ, {}, ({ context, incident }) => exportOf(context, incident.id)),
  inspect: command(READ, { object_ref: Ref("trap") }, ({ incident }, { object_ref }) => ({
    object: incident.base.records.get(object_ref),
  })),
  transcript: command(READ, { limit: TranscriptLimit }, ({ context, incident }, { limit }) =>
    transcriptOf(context, incident.id, limit),
  ),
  say: command(
    DEFENDER,
    { text: z.string().check(z.overwrite((text: string) => plainText(text))) },
    ({ incident, actor, context }, { text }) => incident.say(actor, text, context.signal),
  ),
  clue: command(DEFENDER, { index: z._default(Integer(0, 15), 0) }, ({ incident }, { index }) => {
    const text = SCENARIOS[incident.scenarioId].clues[index];
    if (!text) throw trapError("invalid_command", `There is no clue ${index}. Choose 0 or 1.`);
    return { message_ref: incident.tell("system", "trap_base", text), clue_index: index, text };
  }),
  validate: command(DEFENDER, { submission_ref: Ref("trap") }, ({ incident }, { submission_ref }) =>
    validate(incident, submission_ref),
  ),
  replay: command(DEFENDER, { validation_ref: Ref("trap") }, ({ incident }, { validation_ref }) =>
    replay(incident, validation_ref),
  ),
  scenario: command(CONSENSUS, { scenario_id: z.enum(SCENARIO_IDS) }, ({ incident }, { scenario_id }) =>
    incident.setScenario(scenario_id),
  ),
  challenge: command(CONSENSUS, {}, ({ incident }) => openChallenge(incident)),
  freeze: command(CONSENSUS, {}, ({ incident }) => incident.setFrozen(true)),
  "reset-cell": command(CONSENSUS, {}, ({ incident }) => ({
    ...incident.setScenario("fake-admin-console"),
    ...incident.setFrozen(false),
  })),
  eject: command(CONSENSUS, {}, ({ incident }) => {
    if (incident.state !== "RELEASE_ELIGIBLE")
      throw trapError("release_not_eligible", "No program has won the utility vote. Hold it, or use /trap close.");
    return incident.end(["EJECTED", "CLOSED"], "released");
  }),
  kline: command(CONSENSUS, { fingerprint: Fingerprint }, ({ incident }, { fingerprint }) => {
    const kline_ref = incident.write(() => incident.put("release_decision", { decision: "KLINED", fingerprint }));
    return { ...incident.end(["KLINED"], "klined"), kline_ref };
  }),
  close: closeCommand("closed_by_command"),
  "emergency-close": command({ who: "operator" }, {}, ({ incident }) =>
    incident.end(["OPERATOR_ABORTED"], "emergency_close"),
  ),
};
