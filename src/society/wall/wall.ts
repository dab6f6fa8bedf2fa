import { NexusError } from "../../core/errors.ts";
import { Chain } from "../../store/chain.ts";
import type { Index } from "../../store/store.ts";
import { objectOf, type World, type WorldObject } from "../../world/world.ts";

export const WALL_SCHEMA = "nexus-bbs-wall/1";
export const POST = "nexus_wall_post";
export const TOMBSTONE = "nexus_wall_tombstone";

type Link = { schema_version: string; sequence: number; previous_event_ref: string | null; created_at_utc: string };
export type Author = { kind: "human" | "model"; author_id: string; model_id?: string };
export type Post = Link & { text: string; author: Author };
export type Tombstone = Link & { target_post_ref: string; moderator_id: string; reason: string };

const chain = new Chain({
  name: "Wall",
  types: [POST, TOMBSTONE],
  previous: "previous_event_ref",
  brokenCode: "wall_history_fork",
});

/** In `wall_counts` the empty author, which no post can have, stands for everyone. */
export const postIndex: Index = {
  name: "wall_posts",
  types: [POST, TOMBSTONE],
  schema: `
    CREATE TABLE IF NOT EXISTS wall_posts (seq INTEGER PRIMARY KEY, author_id TEXT, posted_at INTEGER, tombstone_seq INTEGER);
    CREATE INDEX IF NOT EXISTS wall_posts_by_author ON wall_posts (author_id);
    CREATE INDEX IF NOT EXISTS wall_posts_by_time ON wall_posts (posted_at, author_id);
    CREATE TABLE IF NOT EXISTS wall_counts (author_id TEXT PRIMARY KEY, posts INTEGER) WITHOUT ROWID`,
  add(db, { seq, type, content }) {
    if (type === TOMBSTONE) {
      const target = (content.payload as Tombstone).target_post_ref.slice(-64);
      db.run(
        "UPDATE wall_posts SET tombstone_seq = ? WHERE seq = (SELECT seq FROM entries WHERE digest = unhex(?))",
        seq,
        target,
      );
      return;
    }
    const { author, created_at_utc } = content.payload as Post;
    db.run("INSERT INTO wall_posts VALUES (?, ?, ?, NULL)", seq, author.author_id, Date.parse(created_at_utc));
    db.run(
      "INSERT INTO wall_counts VALUES (?, 1), ('', 1) ON CONFLICT DO UPDATE SET posts = posts + 1",
      author.author_id,
    );
  },
};

export function postCount({ store }: World, author_id = ""): number {
  const select = "SELECT posts FROM wall_counts WHERE author_id = ?";
  return store.indexed(postIndex).get<{ posts: number }>(select, author_id)?.posts ?? 0;
}

export function wallStatus(world: World) {
  // Asked at every start, so a world with no Wall is spared the making of its tables.
  if (!world.store.holdsAny(chain.types)) return { status: "ok", recognized_events: 0, recognized_posts: 0 };
  return { status: "ok", recognized_events: chain.head(world.store).length, recognized_posts: postCount(world) };
}

function append<Fields extends object>(world: World, object_type: string, fields: Fields): WorldObject<Link & Fields> {
  return world.store.write(() => {
    const head = chain.head(world.store);
    const link = {
      schema_version: WALL_SCHEMA,
      sequence: head.length + 1,
      previous_event_ref: head.ref,
      created_at_utc: new Date().toISOString().replace(/\.\d+/, ""),
    };
    return world.put({
      object_type,
      payload: { ...link, ...fields },
      provenance: { actor: "nexus", subsystem: "bbs_wall" },
    });
  }, [chain, postIndex]);
}

export const addPost = (world: World, author: Author, text: string): WorldObject<Post> =>
  append(world, POST, { text, author });

export function addTombstone(world: World, fields: Omit<Tombstone, keyof Link>): WorldObject<Tombstone> {
  const { store } = world;
  return store.write(() => {
    const post = store.find(fields.target_post_ref);
    if (post?.type !== POST)
      throw new NexusError("wall_post_not_found", "That is no post on this Wall. wall.list gives their refs.");
    const earlier = store.db.get<{ tombstone_seq: number | null }>(
      "SELECT tombstone_seq FROM wall_posts WHERE seq = ?",
      post.seq,
    );
    if (earlier?.tombstone_seq) {
      const { object_id } = objectOf(store.at(earlier.tombstone_seq));
      throw new NexusError("wall_already_tombstoned", `That post is already hidden, by ${object_id}.`);
    }
    return append(world, TOMBSTONE, fields);
  }, [chain, postIndex]);
}
