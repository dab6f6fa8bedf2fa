import { invalid } from "../../../core/errors.ts";
import { renderChecks } from "../../cli/seats/render-checks.ts";
import { table } from "../../cli/style.ts";
import type { Desk, Scene } from "../desk.ts";
import { councilSeating, nickOf, type Seating, sitterNamed } from "../roster.ts";
import { block, plain } from "../screen/entries.ts";
import { type Command, nicks, wordsOf } from "./command.ts";

async function reseat({ desk, room }: Scene, seating: Seating): Promise<void> {
  await desk.seat(seating);
  const { sitters, members } = desk.roster;
  const repeated =
    sitters.length < members.length ? " Fewer than three are repeated, so add more for independent votes." : "";
  room.note(`Seated: ${sitters.map(nickOf).join(", ")}.${repeated}`);
}

/** The offline engine only keeps the seats warm: the first that the operator adds takes its place. */
function add(scene: Scene, added: Seating): Promise<void> {
  const { roster, saved } = scene.desk;
  const isStandIn = saved.roster.length === 0 && roster.members.every(({ adapter_id }) => adapter_id === "offline");
  return reseat(scene, [...(isStandIn ? [] : roster.sitters), ...added]);
}

function nicked(nick: string, seat: string): Seating {
  if (!/^[A-Za-z0-9][\w.-]{0,31}$/.test(nick)) throw invalid("A nick is up to 32 letters, digits, _ . and -.");
  return [{ seat, nick }];
}

const seatsIn = (text: string): Seating => wordsOf(text).map((seat) => ({ seat }));

/** Saved seats, and the models of the servers on this machine. No provider is contacted. */
async function knownSeats({ runtime }: Desk): Promise<string[]> {
  const { councils } = await runtime.call("seats.councils", {});
  const { servers } = await runtime.call("seats.discover", {});
  const { adapterIds } = await import("../../../seats/adapters.ts");
  const found = servers.flatMap(({ models }) => models.map(({ seat }) => seat));
  const adapters = adapterIds().map((id) => (id === "offline" ? id : `${id}:`));
  return [...new Set([...found, ...councils.flatMap(({ seats }) => seats), ...adapters])];
}

const councilNames = async ({ runtime }: Desk): Promise<string[]> =>
  (await runtime.call("seats.councils", {})).councils.map(({ name }) => name);

export const SEAT_COMMANDS: Command[] = [
  {
    name: "setup",
    usage: "[SERVER...]",
    summary: "find the models on this machine, and seat up to three",
    pace: "turn",
    async run(scene, text) {
      const { servers, suggested } = await scene.call("seats.discover", { servers: text ? wordsOf(text) : undefined });
      for (const { found, provider_name, models, problem } of servers)
        if (found || text) scene.room.note(`${provider_name}: ${problem ?? models.map(({ id }) => id).join(", ")}`);
      if (suggested.length === 0)
        throw invalid(
          "No local model was found. Start Ollama or LM Studio, or run nexus setup in a shell to add a cloud key.",
        );
      await reseat(
        scene,
        suggested.map((seat) => ({ seat })),
      );
      scene.room.note("Now type a question. /keep NAME saves these seats for the command line too.");
    },
  },
  {
    name: "seat",
    usage: "SEAT [SEAT...]",
    summary: "add seats, such as ollama:qwen3:8b or anthropic:MODEL",
    complete: knownSeats,
    run: (scene, text) => add(scene, seatsIn(text)),
  },
  {
    name: "seats",
    usage: "[COUNCIL or SEAT...]",
    summary: "replace the roster with a saved council or with these seats; alone, list the councils",
    complete: async (desk) => [...(await councilNames(desk)), ...(await knownSeats(desk))],
    async run(scene, text) {
      const { councils } = await scene.call("seats.councils", {});
      if (text) {
        const isSeat = /[:\s]|^(?:offline|mock)$/.test(text);
        return reseat(scene, isSeat ? seatsIn(text) : await councilSeating(scene.desk.runtime, text));
      }
      if (councils.length === 0) return scene.room.note("No council is saved. /keep NAME saves this one.");
      scene.room.show(plain(table(councils.map(({ name, seats }) => [name, seats.join(" ")]))));
    },
  },
  {
    name: "kick",
    usage: "NICK",
    summary: "remove a seat; when none is left, the default council sits",
    complete: nicks,
    run(scene, nick) {
      const kicked = sitterNamed(scene.desk.roster, nick);
      return reseat(
        scene,
        scene.desk.roster.sitters.filter((sitter) => sitter !== kicked),
      );
    },
  },
  {
    name: "who",
    summary: "list who is here",
    also: ["names"],
    run: ({ desk, room }) =>
      room.show(
        plain(table([[`@${desk.nick}`, "you"], ...desk.roster.sitters.map((each) => [`+${nickOf(each)}`, each.seat])])),
      ),
  },
  {
    name: "keep",
    usage: "NAME",
    summary: "save these seats as a council in config.toml",
    async run({ desk, room, call }, name) {
      await call("seats.save", { name, seats: desk.roster.sitters.map(({ seat }) => seat) });
      room.note(`Saved. Seat it again with /seats ${name}, or use nexus ask --council ${name}.`);
    },
  },
  {
    name: "doctor",
    summary: "check that each seat can be reached",
    pace: "aside",
    async run({ desk, room, call }) {
      const { checks } = await call("seats.check", { seats: desk.roster.sitters.map(({ seat }) => seat) });
      room.show(
        block((style) => renderChecks(checks, style)),
        { fromTop: true },
      );
    },
  },
  {
    name: "addollama",
    usage: "NICK MODEL",
    summary: "add an Ollama model under a nick",
    run(scene, text) {
      const [nick = "", model] = wordsOf(text);
      return add(scene, nicked(nick, `ollama:${model}`));
    },
  },
  {
    name: "addmock",
    usage: "NICK [PROFILE]",
    summary: "add a mock, whose vote is fixed",
    run(scene, text) {
      const [nick = "", profile = "balanced"] = wordsOf(text);
      return add(scene, nicked(nick, `mock:${profile}`));
    },
  },
];
