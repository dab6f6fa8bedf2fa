import { invalid } from "../../../core/errors.ts";
import { table } from "../../cli/style.ts";
import type { Desk, Scene } from "../desk.ts";
import type { Room } from "../room.ts";
import { nickOf, sitterNamed } from "../roster.ts";
import { plain, typed } from "../screen/entries.ts";
import { type Command, firstWord, nicks, oneOf, warn } from "./command.ts";
import { evidenceRows, upload } from "./evidence.ts";
import { roomFor } from "./rooms.ts";
import { join, runPlain } from "./run.ts";

const RECALLED_TURNS = 20;

/** The private room of a seat on the roster. The offline engine is always there to talk to. */
function privateRoom(desk: Desk, name: string): Room {
  const sitter = name.toLowerCase() === "offline" ? undefined : sitterNamed(desk.roster, name);
  const room = desk.roomNamed(sitter ? nickOf(sitter) : "offline");
  const seat = sitter?.seat ?? "offline";
  // What was said or sent to one seat must not reach another that has since taken its nick.
  if (room.saved.chat?.seat !== seat) Object.assign(room.saved, { chat: { seat, sent: [] }, evidence: [] });
  return room;
}

function chatOf({ saved }: Room): NonNullable<Room["saved"]["chat"]> {
  if (!saved.chat) throw invalid("This is no private chat. Open one with /msg NICK.");
  return saved.chat;
}

async function say(scene: Scene, message: string): Promise<void> {
  const { desk, room, call } = scene;
  const chat = chatOf(room);
  const refs = room.saved.evidence.map(({ ref }) => ref);
  if (chat.sent.some((ref) => !refs.includes(ref))) {
    Object.assign(chat, { session: undefined, sent: [] });
    room.note("Evidence was detached or replaced, so this is a new conversation.");
  }
  room.show(typed(`<${desk.nick}>`, message));
  const documents = [];
  for (const { ref, name } of room.saved.evidence.filter(({ ref }) => !chat.sent.includes(ref))) {
    const { payload } = (await call("world.inspect", { object_ref: ref })).object;
    documents.push({ name, text: typeof payload.content === "string" ? payload.content : JSON.stringify(payload) });
  }
  const turn = await call("chat.turn", { message, seat: chat.seat, session: chat.session, documents });
  Object.assign(chat, { session: turn.session ?? undefined, sent: turn.session ? refs : [] });
  desk.spend(turn.usage);
  const sources = [...new Set(turn.sources.map(({ name, line }) => (name === "memory" ? name : `${name}:${line}`)))];
  if (turn.intent === "command") room.show(plain(turn.answer));
  else room.say(room.name, turn.answer, sources.join(", "));
  warn(scene, turn);
}

export const CHAT_COMMANDS: Command[] = [
  {
    name: "msg",
    usage: "NICK [TEXT]",
    summary: "talk to one seat in private, or to offline; Esc leaves",
    also: ["query", "dcc chat"],
    quiet: true,
    complete: (desk, words) => (words ? [] : [...nicks(desk), "offline"]),
    async run({ desk }, rest, commands) {
      const [nick, text] = firstWord(rest);
      join(desk, commands, privateRoom(desk, nick));
      if (text) await runPlain(desk, commands, text);
    },
  },
  {
    name: "say",
    usage: "TEXT",
    summary: "speak in a private chat, as plain text does",
    pace: "turn",
    quiet: true,
    run: say,
  },
  {
    name: "recall",
    summary: "show a private chat's last turns",
    pace: "turn",
    async run({ desk, room, call }) {
      const { seat, session } = chatOf(room);
      room.note(`A private chat with ${seat}. No Council hears it. Esc leaves.`);
      const turns = session ? (await call("chat.session", { session, limit: RECALLED_TURNS })).turns : [];
      for (const { input, output } of turns) {
        room.show(typed(`<${desk.nick}>`, input));
        room.say(room.name, output);
      }
    },
  },
  {
    name: "dcc",
    summary: "list the private chats and their files",
    also: ["dcc list"],
    run({ desk, room }) {
      const chats = Object.keys(desk.saved.rooms).filter((name) => desk.saved.rooms[name]?.chat);
      const rows = chats.flatMap((name) => [
        [name, "chat", ""],
        ...evidenceRows(desk.roomNamed(name)).map((row) => [name, ...row]),
      ]);
      return rows.length > 0
        ? room.show(plain(table(rows)))
        : room.note("There is no private chat. Open one with /msg NICK.");
    },
  },
  {
    name: "dcc send",
    usage: "NICK|#ROOM FILE",
    summary: "attach a file to a private chat or to a room",
    pace: "turn",
    complete: (desk, words) => (words ? "path" : nicks(desk)),
    async run(scene, rest) {
      const [name, path] = firstWord(rest);
      await upload(scene, path, name.startsWith("#") ? await roomFor(scene, name) : privateRoom(scene.desk, name));
    },
  },
  {
    name: "dcc close",
    usage: "send|chat NICK",
    summary: "detach a private chat's files, or end its conversation",
    complete: (desk, words) => (words ? nicks(desk) : ["send", "chat"]),
    run({ desk, room }, rest, commands) {
      const [what, nick] = firstWord(rest);
      const target = privateRoom(desk, nick);
      if (oneOf(what, ["send", "chat"]) === "send") {
        target.saved.evidence = [];
        return room.note(`${target.name} has no files now.`);
      }
      Object.assign(chatOf(target), { session: undefined, sent: [] });
      if (room === target) join(desk, commands, desk.roomNamed(desk.lastChannel));
      desk.room.note(`The next chat with ${target.name} starts afresh.`);
    },
  },
];
