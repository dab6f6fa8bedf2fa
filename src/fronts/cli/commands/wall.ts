import { userInfo } from "node:os";
import { InvalidArgumentError } from "commander";
import { plural } from "../../../core/text.ts";
import type { OutputOf } from "../../../runtime/runtime.ts";
import type { Define } from "../cli.ts";
import { toNumber } from "../options.ts";
import { table } from "../style.ts";
import { dateOf, fullRef, noteScrub, short, show, subcommand } from "./world/shared.ts";

type ListOptions = { limit?: number; author?: string; since?: number; oldest?: boolean };

const SECONDS: Record<string, number> = { "": 1, s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };

export function toSeconds(text: string): number {
  const [, count, unit = ""] = /^(\d+) ?([smhdw]?)$/.exec(text.trim().toLowerCase()) ?? [];
  if (!count) throw new InvalidArgumentError("Give a time such as 30m, 12h or 7d");
  return Number(count) * (SECONDS[unit] ?? 1);
}

/** A container may run under an id that has no name. */
export function loginName(): string {
  try {
    return userInfo().username;
  } catch {
    return "operator";
  }
}

function renderPosts({ posts, matched_posts, total_events }: OutputOf<"wall.list">): string {
  if (posts.length === 0)
    return total_events === 0 ? 'The Wall is empty. Add to it with: nexus wall post "Hello"' : "No post matches.";
  const rows = posts.map(({ post_ref, created_at_utc, author, text, tombstone_reason }) => [
    short(post_ref),
    dateOf(created_at_utc),
    author.kind === "model" ? `${author.author_id} (model)` : author.author_id,
    tombstone_reason === null ? text : `[hidden: ${tombstone_reason}]`,
  ]);
  const more = matched_posts > posts.length ? `\n${posts.length} of ${plural(matched_posts, "post")}.` : "";
  return table([["ref", "posted (UTC)", "author", "text"], ...rows]) + more;
}

export const wall: Define = (command, cli) => {
  subcommand(command, "list", "list the posts (the default)", true)
    .option("--limit <count>", "how many, up to 100 (default: 20)", toNumber)
    .option("--author <id>", "only this author")
    .option("--since <time>", "only the last while, such as 12h", toSeconds)
    .option("--oldest", "start from the oldest")
    .action(async ({ limit, author, since, oldest }: ListOptions) => {
      await show(
        cli,
        "wall.list",
        { limit, author_id: author, since_seconds: since, order: oldest ? "oldest" : "newest" },
        renderPosts,
      );
    });

  subcommand(command, "post <text...>", "add a one-line note, and print its ref")
    .option("--as <name>", "the author (default: your login name)")
    .action(async (words: string[], options: { as?: string }) => {
      const input = { author_id: options.as ?? loginName(), text: words.join(" ") };
      noteScrub((await show(cli, "wall.post", input, ({ post }) => post.object_id)).secret_scrub.changed);
    });

  subcommand(command, "ask <prompt...>", "have a seat write a note")
    .requiredOption("-m, --model <seat>", "the seat, such as ollama:qwen3:8b")
    .action(async (words: string[], { model }: { model: string }) => {
      const { secret_scrub } = await show(
        cli,
        "wall.ai_post",
        { seat: model, prompt: words.join(" ") },
        ({ post }) => `${post.payload.author.author_id}: ${post.payload.text}\n${post.object_id}`,
      );
      noteScrub(...Object.values(secret_scrub));
    });

  subcommand(command, "tombstone <ref>", "hide a post from the list; nothing is deleted")
    .option("--reason <text>", "why")
    .option("--as <name>", "the moderator (default: your login name)")
    .action(async (ref: string, options: { reason?: string; as?: string }) => {
      const input = {
        post_ref: await fullRef(cli, ref),
        moderator_id: options.as ?? loginName(),
        reason: options.reason,
      };
      noteScrub(
        (await show(cli, "wall.tombstone", input, ({ tombstone }) => tombstone.object_id)).secret_scrub.changed,
      );
    });

  subcommand(command, "show <ref>", "print a post, even a hidden one, or a tombstone").action(async (ref: string) => {
    const response = await cli.runtime.call("wall.inspect", { event_ref: await fullRef(cli, ref) });
    cli.printJson(cli.speaksJson ? response : response.event);
  });
};
