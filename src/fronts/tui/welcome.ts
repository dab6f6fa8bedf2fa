import { table } from "../cli/style.ts";
import { join } from "./commands/run.ts";
import { COMMANDS } from "./commands/table.ts";
import type { Desk } from "./desk.ts";
import { councilSeating, nickOf } from "./roster.ts";
import { block } from "./screen/entries.ts";
import { label } from "./screen/text.ts";

export interface Opening {
  nick?: string;
  council?: string;
  seats: string[];
}

const FIRST_STEPS = [
  ["/setup", "find the models on this machine, and seat them"],
  ["/seat ollama:qwen3:8b", "seat a model by name, local or cloud"],
  ["/upload FILE", "give the seats evidence; their quotes are checked"],
  ["/help", "every command and key"],
];

function greet({ room, roster, saved }: Desk): void {
  const isOffline = roster.members.every(({ adapter_id }) => adapter_id === "offline");
  const isNew = saved.history.length === 0;
  const who = isOffline
    ? "No model is seated, so the offline engine sits. It answers only from files that you give it."
    : `Seated: ${label(roster.sitters.map(nickOf).join(", "))}.`;
  const steps = FIRST_STEPS.slice(isOffline ? 0 : 2);
  const paragraphs = [
    who,
    (isNew || isOffline) && table(steps).replace(/^/gm, "  "),
    isNew && "Then type a question. Each seat answers blind, and you get the answer, the dissent and a receipt.",
    room.saved.receipt && "/show brings back this room's last verdict, and /history lists them all.",
  ];
  room.show(
    block(({ paint }) =>
      [`${paint("bold", "NEXUS")}: a second opinion that you can check.`, ...paragraphs].filter(Boolean).join("\n\n"),
    ),
  );
}

/** Applies the flags, seats the roster and says what to do next. A bad flag is an error before the screen is taken. */
export async function welcome(desk: Desk, { nick, council, seats }: Opening): Promise<void> {
  const { runtime, saved } = desk;
  if (nick) saved.nick = (await runtime.call("security.scrub_preview", { text: nick })).text;
  const named = [...(council ? await councilSeating(runtime, council) : []), ...seats.map((seat) => ({ seat }))];
  if (named.length > 0) await desk.seat(named);
  // A saved seat that has gone bad must not lock the operator out.
  else await desk.perform(desk.room, "seating", () => desk.seat(saved.roster));
  if (desk.roster.members.length > 0 && desk.room.place.plain === "ask") greet(desk);
  join(desk, COMMANDS, desk.room);
}
