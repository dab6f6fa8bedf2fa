import { invalid } from "../../../core/errors.ts";
import { harmless } from "../../../core/text.ts";
import type { InputOf } from "../../../runtime/runtime.ts";
import { toSeconds } from "../../cli/commands/wall.ts";
import { localTime, shortRef } from "../../cli/render-history.ts";
import type { Scene } from "../desk.ts";
import { sitterNamed } from "../roster.ts";
import { block, json, paintNick } from "../screen/entries.ts";
import { type Command, firstWord, nicks } from "./command.ts";

const fullRef = async ({ call }: Scene, short_ref: string): Promise<string> =>
  (await call("world.resolve", { short_ref })).object_ref;

/** Shows posts with the newest last, as in any room. */
async function list({ room, call }: Scene, count: string, query: InputOf<"wall.list"> = {}): Promise<void> {
  if (!/^\d*$/.test(count)) throw invalid(`"${count}" is no count or Wall command. See /help wall.`);
  const { posts, total_events } = await call("wall.list", { ...query, limit: count ? Number(count) : undefined });
  if (posts.length === 0)
    return room.note(total_events > 0 ? "No post matches." : "The Wall is empty. Plain text in #wall is posted.");
  const inOrder = posts.toSorted((a, b) => a.sequence - b.sequence);
  room.show(
    block(({ paint }) =>
      inOrder
        .map(({ post_ref, created_at_utc, author: { author_id, kind }, text, tombstone_reason }) => {
          const lead = paint("dim", `${shortRef(post_ref)} ${localTime(created_at_utc)}`);
          const nick = paintNick(author_id, `<${author_id}>${kind === "model" ? " (model)" : ""}`);
          return `${lead} ${nick} ${harmless(tombstone_reason === null ? text : `[hidden: ${tombstone_reason}]`)}`;
        })
        .join("\n"),
    ),
    { replaces: "wall" },
  );
}

export const WALL_COMMANDS: Command[] = [
  { name: "wall", usage: "[N]", summary: "read the latest posts", run: (scene, count) => list(scene, count) },
  {
    name: "wall post",
    usage: "TEXT",
    summary: "post a line, as plain text does in #wall",
    quiet: true,
    async run(scene, text) {
      await scene.call("wall.post", { author_id: scene.desk.nick, text });
      await list(scene, "");
    },
  },
  {
    name: "wall ai",
    usage: "NICK PROMPT",
    summary: "have a seat write a post",
    pace: "aside",
    complete: (desk, words) => (words ? [] : nicks(desk)),
    async run(scene, rest) {
      const [nick, prompt] = firstWord(rest);
      await scene.call("wall.ai_post", { member: sitterNamed(scene.desk.roster, nick).member, prompt });
      await list(scene, "");
    },
  },
  {
    name: "wall oldest",
    usage: "[N]",
    summary: "read the first posts",
    run: (scene, count) => list(scene, count, { order: "oldest" }),
  },
  {
    name: "wall mine",
    usage: "[N]",
    summary: "read your posts",
    run: (scene, count) => list(scene, count, { author_id: scene.desk.nick }),
  },
  {
    name: "wall since",
    usage: "30m|24h|7d [N]",
    summary: "read the posts of the last while",
    run(scene, rest) {
      const [time, count] = firstWord(rest);
      return list(scene, count, { since_seconds: toSeconds(time) });
    },
  },
  {
    name: "wall tombstone",
    usage: "REF [REASON]",
    summary: "hide a post; nothing is deleted",
    async run(scene, rest) {
      const [ref, reason] = firstWord(rest);
      const post_ref = await fullRef(scene, ref);
      await scene.call("wall.tombstone", { post_ref, moderator_id: scene.desk.nick, reason: reason || undefined });
      await list(scene, "");
    },
  },
  {
    name: "wall inspect",
    usage: "REF",
    summary: "read a post's record, even a hidden one's",
    async run(scene, ref) {
      scene.room.show(json((await scene.call("wall.inspect", { event_ref: await fullRef(scene, ref) })).event));
    },
  },
];
