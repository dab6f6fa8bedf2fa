import * as z from "zod/mini";
import { Integer, Text } from "../core/fields.ts";
import { operation } from "../core/operation.ts";
import { worldService } from "../world/world.ts";
import { searchMinority } from "./minority.ts";

export const minoritySearch = operation({
  name: "world.minority.search",
  summary: "Search the dissents of past Councils, newest first.",
  input: z.strictObject({
    query: z.optional(Text),
    choice: z.optional(Text),
    member_id: z.optional(Text),
    limit: z._default(Integer(1, 50), 20),
  }),
  codes: { limit: "world_persistence_limit" },
  run({ limit, ...filter }, context) {
    const matches = searchMinority(context, filter, limit);
    const sessions_scanned = new Set(matches.map(({ session_ref }) => session_ref)).size;
    return {
      matches,
      returned: matches.length,
      sessions_scanned,
      order: "newest_first",
      search_is_evidence: false,
      ...context.use(worldService).basis(),
    };
  },
});
