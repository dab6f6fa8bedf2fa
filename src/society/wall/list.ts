import type { Context } from "../../core/operation.ts";
import { readEach } from "../../world/read-each.ts";
import { objectOf, type World, worldService } from "../../world/world.ts";
import { type Post, postCount, postIndex, type Tombstone, wallStatus } from "./wall.ts";

type Query = { limit: number; order: "newest" | "oldest"; author_id?: string; since_seconds?: number };
type Row = { seq: number; tombstone_seq: number | null };

function listed({ store }: World, { seq, tombstone_seq }: Row) {
  const { object_id, payload } = objectOf<Post>(store.at(seq));
  const tombstone = tombstone_seq === null ? undefined : objectOf<Tombstone>(store.at(tombstone_seq));
  return {
    sequence: payload.sequence,
    post_ref: object_id,
    created_at_utc: payload.created_at_utc,
    author: payload.author,
    text: tombstone ? "[tombstoned]" : payload.text,
    tombstoned: Boolean(tombstone),
    tombstone_ref: tombstone?.object_id ?? null,
    tombstone_reason: tombstone?.payload.reason ?? null,
  };
}

export function listPosts(context: Context, { limit, order, author_id, since_seconds }: Query) {
  const world = context.use(worldService);
  const db = world.store.indexed(postIndex);
  const since = since_seconds ? 1000 * (Math.floor(Date.now() / 1000) - since_seconds) : 0;
  const byAuthor = author_id ? "author_id = ?1" : "?1 IS NULL";
  const values = [author_id ?? null, since];
  // A clock can be set back, so time narrows the range and commit order gives the order.
  const { matched = 0, first = 0 } =
    (since_seconds
      ? db.get<{ matched: number; first: number | null }>(
          `SELECT count(*) AS matched, min(seq) AS first FROM wall_posts INDEXED BY wall_posts_by_time
           WHERE ${byAuthor} AND posted_at >= ?2`,
          ...values,
        )
      : { matched: postCount(world, author_id), first: 0 }) ?? {};
  const rows = db.all<Row>(
    `SELECT seq, tombstone_seq FROM wall_posts WHERE ${byAuthor} AND +posted_at >= ?2 AND seq >= ?3
     ORDER BY seq ${order === "newest" ? "DESC" : "ASC"} LIMIT ?4`,
    ...values,
    first,
    limit,
  );
  const posts = readEach(context, rows, (row) => listed(world, row));
  const { recognized_events, recognized_posts } = wallStatus(world);
  return {
    posts,
    order,
    returned: posts.length,
    matched_posts: matched,
    total_events: recognized_events,
    total_tombstones: recognized_events - recognized_posts,
  };
}
