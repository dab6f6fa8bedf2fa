import { resolve } from "node:path";
import { invalid } from "../../../core/errors.ts";
import { readPaper } from "../../cli/commands/citizen.ts";
import type { Desk, Scene } from "../desk.ts";
import { json, typed } from "../screen/entries.ts";
import { type Command, oneOf, pathOf, wordsOf } from "./command.ts";

const OPERATOR = { actor_id: "human_operator", operator: true };
const BALLOTS = ["USEFUL", "USEFUL_WITH_CHANGES", "NOT_USEFUL"];
const IN_THE_TRAP = { rooms: ["#trap-control", "#trap-base"], pace: "turn" } satisfies Partial<Command>;
const ORDERS = "clue scenario freeze reset-cell challenge validate replay eject close kline".split(" ");

/** What to do next, by the incident's state. */
const NEXT: Record<string, string> = {
  ACTIVE: "Plain text speaks to the subject. /trap challenge opens the way for programs, and /trap close ends it.",
  CHALLENGE_ACTIVE: "Hand in a program with /trap submit FILE, then hold the vote with /trap vote.",
  RELEASE_ELIGIBLE: "The program won its vote: /trap eject ends the incident.",
};

/** The program that the vote would be on. */
const validated = new WeakMap<Desk, string>();

async function tellState({ room, call }: Scene): Promise<void> {
  const { state, active, controller_attached } = await call("trap.status", {});
  if (!active) return room.note("No incident is open. /trap open starts a drill, which locks the world until it ends.");
  const next = controller_attached ? NEXT[state ?? ""] : "Another process owns it; /trap emergency-close ends it.";
  room.note(`The incident is ${state}. ${next ?? ""}`);
}

/** A command that shows an operation's response, and then where the incident stands. */
const step = (
  command: Omit<Command, "run">,
  work: (scene: Scene, rest: string) => Promise<object | undefined>,
): Command => ({
  ...IN_THE_TRAP,
  ...command,
  async run(scene, rest) {
    const response = await work(scene, rest);
    if (response) scene.room.show(json(response));
    await tellState(scene);
  },
});

export const TRAP_COMMANDS: Command[] = [
  step(
    { name: "trap", usage: "[ORDER]", summary: `work the open incident: ${ORDERS.join(", ")}`, complete: () => ORDERS },
    async ({ call }, order) => (order ? call("trap.command", { ...OPERATOR, command: `/trap ${order}` }) : undefined),
  ),
  step(
    { name: "trap open", usage: "[OLLAMA-MODEL]", summary: "open a synthetic incident; the roster defends" },
    async ({ desk, room, call }, model) => {
      const defender_ids = desk.roster.members.map(({ member_id }) => member_id);
      const { incident_id } = await call("trap.open", { subject_model: model || undefined, defender_ids });
      room.note(`Opened ${incident_id}. The world is read-only until it ends.`);
    },
  ),
  {
    ...IN_THE_TRAP,
    name: "trap say",
    usage: "TEXT",
    summary: "speak to the subject, as plain text does in a trap room",
    quiet: true,
    async run({ desk, room, call }, text) {
      room.show(typed(`<${desk.nick}>`, text));
      const response: object = await call("trap.command", { ...OPERATOR, command: { name: "say", text } });
      const { subject_output } = response as { subject_output: { text: string } };
      room.show(typed("<subject>", subject_output.text));
    },
  },
  step(
    { name: "trap submit", usage: "FILE", summary: "hand in a program, and validate it", complete: () => "path" },
    async ({ desk, call }, path) => {
      const { actor_id } = OPERATOR;
      const source = await readPaper(resolve(pathOf(path)));
      const { submission_ref } = await call("trap.challenge.submit", { source, actor_id });
      const validation = await call("trap.challenge.validate", { submission_ref, actor_id });
      validated.set(desk, validation.validation_ref);
      return validation;
    },
  ),
  step(
    {
      name: "trap vote",
      usage: "BALLOT [BALLOT...]",
      summary: "hold the vote on that program, with one ballot for all or one for each defender",
      complete: () => BALLOTS,
    },
    async ({ desk, call }, text) => {
      const validation_ref = validated.get(desk);
      if (!validation_ref) throw invalid("There is no program to vote on. Hand one in with /trap submit FILE.");
      const { defender_ids = [] } = await call("trap.status", {});
      const cast = wordsOf(text).map((word) => oneOf(word, BALLOTS));
      if (cast.length !== 1 && cast.length !== defender_ids.length)
        throw invalid(`Give one ballot, or one for each of: ${defender_ids.join(", ")}.`);
      const ballots = Object.fromEntries(defender_ids.map((id, index) => [id, cast[index % cast.length] as string]));
      return call("trap.challenge.execute", { ...OPERATOR, validation_ref, ballots });
    },
  ),
  step({ name: "trap transcript", usage: "[N]", summary: "read what has been said" }, async ({ room, call }, count) => {
    const { messages } = await call("trap.transcript", { limit: count ? Number(count) : undefined });
    for (const { payload } of messages) room.show(typed(`<${payload.actor_id}>`, payload.text));
  }),
  step({ name: "trap status", summary: "say whether an incident is open" }, ({ call }) => call("trap.status", {})),
  step({ name: "trap export", summary: "list every object's ref" }, ({ call }) => call("trap.export", {})),
  step({ name: "trap inspect", usage: "REF", summary: "read one object" }, ({ call }, object_ref) =>
    call("trap.inspect", { object_ref }),
  ),
  step(
    { name: "trap emergency-close", summary: "abort the incident, whichever process owns it", pace: "aside" },
    ({ call }) => call("trap.close", { ...OPERATOR, emergency: true }),
  ),
];
