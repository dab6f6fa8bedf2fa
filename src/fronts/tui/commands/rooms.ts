import { invalid } from "../../../core/errors.ts";
import { writeOutput } from "../../cli/write-output.ts";
import type { Scene } from "../desk.ts";
import { PLACES } from "../places.ts";
import type { Room } from "../room.ts";
import { glossary, typed } from "../screen/entries.ts";
import { type Command, pathOf } from "./command.ts";
import { outputPath } from "./records.ts";
import { join } from "./run.ts";

const bare = (name: string): string => name.toLowerCase().replace(/^#/, "").replaceAll("_", "-");

/** The room that has this name, this mode, or a mode in this region. */
export async function roomFor({ desk, call }: Scene, name: string): Promise<Room> {
  const wanted = bare(name);
  const usual = PLACES.find((place) => bare(place.name) === wanted) ?? PLACES.find(({ mode }) => bare(mode) === wanted);
  if (usual) return desk.roomNamed(usual.name);
  const { modes } = await call("world.modes", {});
  const mode = modes.find(({ mode_id }) => bare(mode_id) === wanted);
  if (mode) return desk.roomNamed(`#${wanted}`, mode.mode_id);
  const regional = modes.filter(({ region_id }) => bare(region_id) === wanted).map(({ mode_id }) => mode_id);
  const nearest = PLACES.find((place) => regional.includes(place.mode));
  if (nearest) return desk.roomNamed(nearest.name);
  throw invalid(`There is no room, mode or region "${name}". /rooms lists them.`);
}

export const ROOM_COMMANDS: Command[] = [
  {
    name: "join",
    usage: "ROOM|MODE|REGION",
    summary: "go to a room, which has its own mode, topic and evidence",
    also: ["mode"],
    quiet: true,
    complete: () => PLACES.map(({ name }) => name),
    async run(scene, name, commands) {
      const room = await roomFor(scene, name);
      if (!room.greeted && !room.place.greeting) {
        const mode = (await scene.call("world.modes", {})).modes.find(({ mode_id }) => mode_id === room.place.mode);
        room.note(`${room.name}, in the region ${mode?.region_id}. ${mode?.description}`);
        room.greeted = true;
      }
      join(scene.desk, commands, room);
    },
  },
  {
    name: "rooms",
    summary: "list the rooms",
    async run({ room, call }) {
      const { modes } = await call("world.modes", {});
      const about = new Map(modes.map(({ mode_id, description }) => [mode_id, description]));
      const usual = PLACES.map(({ name, mode, game, greeting }) => [
        name,
        game ? "A game." : greeting ? `See /help ${greeting.split(" ")[0]}.` : (about.get(mode) ?? ""),
      ]);
      const others = modes.filter(({ mode_id }) => !PLACES.some(({ mode }) => mode === mode_id));
      room.show(glossary([...usual, ...others.map((mode) => [`#${bare(mode.mode_id)}`, mode.description])]), {
        fromTop: true,
      });
    },
  },
  {
    name: "topic",
    usage: "[TEXT]",
    summary: "set this room's topic; alone, clear it",
    quiet: true,
    run({ room }, text) {
      room.saved.topic = text;
      room.note(text ? `The topic is now: ${text}` : "The topic is cleared.");
    },
  },
  {
    name: "nick",
    usage: "NAME",
    summary: "change your name",
    run({ desk, room }, name) {
      if (!/^\S{1,32}$/u.test(name)) throw invalid("A nick is one word of up to 32 characters.");
      desk.saved.nick = name;
      room.note(`You are now ${name}.`);
    },
  },
  {
    name: "me",
    usage: "ACTION",
    summary: "act; no seat hears it",
    quiet: true,
    run: ({ desk, room }, action) => room.show(typed(`* ${desk.nick}`, action)),
  },
  {
    name: "search",
    usage: "TEXT",
    summary: "find text in this room; Ctrl-R finds the next",
    quiet: true,
    run({ room }, text) {
      if (room.scrollback.find(text)) return;
      room.scrollback.toEnd();
      room.note("That is not in this room. /history searches past Councils.");
    },
  },
  {
    name: "save",
    usage: "FILE",
    summary: "write this room's scrollback to a file",
    complete: () => "path",
    run({ room }, text) {
      writeOutput(outputPath(pathOf(text)), `${room.scrollback.text()}\n`);
      room.note(`Wrote ${pathOf(text)}.`);
    },
  },
  { name: "clear", summary: "empty this room's scrollback", run: ({ room }) => room.scrollback.clear() },
  { name: "quit", summary: "leave", also: ["exit"], run: ({ desk }) => desk.closing.abort() },
];
