import { keysOf, OPEN_MIC } from "../../../society/culture/activities.ts";
import { renderPortfolio } from "../../cli/play-culture.ts";
import type { Desk } from "../desk.ts";
import { sitterNamed } from "../roster.ts";
import { plain } from "../screen/entries.ts";
import { type Command, firstWord, nicks, oneOf } from "./command.ts";

const activities = async ({ runtime }: Desk): Promise<string[]> =>
  (await runtime.call("progression.activities", {})).activities.map(({ activity_id }) => activity_id);

export const CULTURE_COMMANDS: Command[] = [
  {
    name: "mic",
    usage: "NICK KIND SUBJECT",
    summary: `have a seat perform at the Open Mic: ${keysOf(OPEN_MIC).join(", ")}`,
    pace: "turn",
    complete: (desk, words) => (words ? keysOf(OPEN_MIC) : nicks(desk)),
    async run({ desk, room, call }, rest) {
      const [nick, act] = firstWord(rest);
      const [word, prompt] = firstWord(act);
      const { member } = sitterNamed(desk.roster, nick);
      const kind = oneOf(word, keysOf(OPEN_MIC));
      const { performance, usage } = await call("culture.open_mic.perform", { member, kind, prompt });
      desk.spend(usage);
      room.say(member.member_id, performance.payload.text, kind);
    },
  },
  {
    name: "work",
    usage: "NICK ACTIVITY PROMPT",
    summary: "have a seat do a piece of work for its portfolio, such as research or critique",
    pace: "turn",
    complete: (desk, words) => (words ? activities(desk) : nicks(desk)),
    async run({ desk, room, call }, rest) {
      const [nick, job] = firstWord(rest);
      const [activity_id, prompt] = firstWord(job);
      const { member } = sitterNamed(desk.roster, nick);
      const source_refs = room.saved.evidence.map(({ ref }) => ref);
      const done = await call("progression.act", { member, activity_id, prompt, source_refs });
      desk.spend(done.usage);
      room.say(member.member_id, done.activity.payload.output ?? "", activity_id);
    },
  },
  {
    name: "portfolio",
    usage: "NICK",
    summary: "show what a seat has done; it grants nothing",
    complete: nicks,
    async run({ desk, room, call }, nick) {
      const { member_id: actor_id, model_id } = sitterNamed(desk.roster, nick).member;
      room.show(plain(renderPortfolio(await call("progression.portfolio", { actor_id, model_id }))), { fromTop: true });
    },
  },
];
