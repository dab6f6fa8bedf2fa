import { invalid } from "../../../core/errors.ts";
import type { Desk } from "../desk.ts";
import type { Room } from "../room.ts";
import { typed } from "../screen/entries.ts";
import { type Command, firstWord, namesOf, usageOf } from "./command.ts";

/** The command that a line without its slash names, and its arguments. */
export function findCommand(commands: Command[], line: string): { command: Command; rest: string } | undefined {
  const [first, afterOne] = firstWord(line);
  const [second, afterTwo] = firstWord(afterOne);
  const named = (name: string) => commands.find((command) => namesOf(command).includes(name.toLowerCase()));
  const subcommand = named(`${first} ${second}`);
  const command = subcommand ?? named(first);
  return command && { command, rest: subcommand ? afterTwo : afterOne };
}

function start(desk: Desk, commands: Command[], command: Command, rest: string, echo?: string): unknown {
  const needed = command.usage?.replace(/\[.*/, "").match(/\S+/g)?.length ?? 0;
  if ((rest.match(/\S+/g)?.length ?? 0) < needed) throw invalid(`Write ${usageOf(command)}, to ${command.summary}.`);
  const [home] = command.rooms ?? [];
  if (home && !command.rooms?.includes(desk.room.name)) desk.enter(desk.roomNamed(home));
  const { room } = desk;
  room.greeted = true;
  const work = (): Promise<void> => {
    if (echo && !command.quiet) room.show(typed(">", echo));
    return desk.perform(room, command.name, (scene) => command.run(scene, rest, commands));
  };
  const done = command.pace === "turn" ? room.takeTurn(work) : work();
  return command.pace ? undefined : done;
}

/** Runs a command line that has lost its slash. It settles when the next line may be taken. */
export async function runLine(desk: Desk, commands: Command[], line: string, shown = true): Promise<void> {
  const found = findCommand(commands, line);
  // `/wall help` is `/help wall`.
  if (found?.rest === "help" && commands.some(({ name }) => name.startsWith(`${found.command.name} `)))
    return runLine(desk, commands, `help ${found.command.name}`, shown);
  if (!found) throw invalid(`There is no command /${firstWord(line)[0]}. See /help; to send a slash, type two.`);
  await start(desk, commands, found.command, found.rest, shown ? `/${line}` : undefined);
}

/** Hands plain text to the command that the room gives it to. */
export async function runPlain(desk: Desk, commands: Command[], text: string): Promise<void> {
  const { name, place } = desk.room;
  const command = commands.find((each) => each.name === place.plain);
  if (!command) throw invalid(`${name} takes only commands. See /help, or go to a Council with /join #observatory.`);
  await start(desk, commands, command, text, text);
}

/** Goes to a room, and on the first visit shows what it holds. */
export function join(desk: Desk, commands: Command[], room: Room): void {
  desk.enter(room);
  const greeting = room.saved.chat ? "recall" : room.place.greeting;
  if (greeting && !room.greeted) void runLine(desk, commands, greeting, false);
}
