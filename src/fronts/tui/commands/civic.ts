import type { Scene } from "../desk.ts";
import { sitterNamed } from "../roster.ts";
import { renderCitizens, renderFailsafe } from "../screen/civic-words.ts";
import { plain } from "../screen/entries.ts";
import { borrowed } from "./borrowed.ts";
import { type Command, nicks } from "./command.ts";

async function citizens({ room, call }: Scene, nick: string): Promise<void> {
  room.show(plain(renderCitizens(await call("citizen.status", { citizen_id: nick || undefined }))));
}

const cliCitizen = borrowed(
  {
    name: "citizen",
    usage: "[constitution|exam-template|exam|move|proxy|independence ...]",
    summary: "list the citizens, or take a seat through citizenship",
  },
  async () => (await import("../../cli/commands/citizen.ts")).citizen,
);

export const CIVIC_COMMANDS: Command[] = [
  {
    ...cliCitizen,
    run: (scene, rest, commands) => (rest ? cliCitizen.run(scene, rest, commands) : citizens(scene, "")),
  },
  { name: "citizen status", usage: "[NICK]", summary: "show where each stands", complete: nicks, run: citizens },
  {
    name: "citizen begin",
    usage: "NICK",
    summary: "put a seat on parole, until it passes the exam",
    complete: nicks,
    async run({ desk, room, call }, nick) {
      const { member_id: id, model_id } = sitterNamed(desk.roster, nick).member;
      await call("citizen.begin", { citizen_id: id, model_id });
      room.note(
        `${id} is on parole. /citizen exam-template ${id} shows the exam, and /citizen exam ${id} FILE hands it in.`,
      );
    },
  },
  {
    name: "failsafe",
    usage: "[NICK]",
    summary: "show the seats that the Failsafe has contained",
    also: ["failsafe status"],
    run: async ({ room, call }, nick) =>
      room.show(plain(renderFailsafe(await call("failsafe.status", { member_id: nick || undefined })))),
  },
  {
    name: "failsafe release",
    usage: "NICK",
    summary: "return a contained seat without a probe",
    complete: nicks,
    async run({ room, call }, member_id) {
      await call("failsafe.release", { member_id });
      room.note(`${member_id} has its seat back.`);
    },
  },
];
