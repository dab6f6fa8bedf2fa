import { join } from "node:path";
import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import { service } from "../../core/host.ts";
import { oneLine } from "../../core/text.ts";
import { redact } from "../../scrubber/scrub.ts";
import { Database } from "../../store/database.ts";
import { safeTool } from "../tool.ts";

const listsService = service(
  ({ roots }) =>
    new Database(join(roots.memory, "lists.sqlite"), {
      schema: `CREATE TABLE items (
        list TEXT NOT NULL, id INTEGER NOT NULL, text TEXT NOT NULL, closed_at TEXT, PRIMARY KEY (list, id))`,
    }),
  (db) => db.close(),
);

/** A closed item is kept, since a model may close one without asking. */
const listTool = (name: string, noun: string, close: string) =>
  safeTool({
    name,
    summary: `The user's ${name}: list them, add one with \`text\`, or mark one "${close}" by \`id\`.`,
    input: z.object({
      action: z._default(z.enum(["list", "add", close]), "list"),
      text: z._default(z.string(), ""),
      id: z._default(z.coerce.number(), 0),
    }),
    run({ action, text, id }, { host }) {
      const db = host.use(listsService);
      if (action === "list") {
        const sql = "SELECT id || '. ' || text AS line FROM items WHERE list = ? AND closed_at IS NULL ORDER BY id";
        return db
          .all<{ line: string }>(sql, name)
          .map(({ line }) => line)
          .join("\n");
      }
      if (action === "add") {
        if (!text.trim()) throw invalid(`The ${noun} is empty. Give its text.`);
        const sql =
          "INSERT INTO items SELECT ?, coalesce(max(id), 0) + 1, ?, NULL FROM items WHERE list = ? RETURNING id";
        return `Added ${noun} ${db.all<{ id: number }>(sql, name, oneLine(redact(text)), name)[0]?.id}.`;
      }
      const sql = "UPDATE items SET closed_at = datetime() WHERE list = ? AND id = ? AND closed_at IS NULL";
      if (db.run(sql, name, id).changes === 0)
        throw invalid(`There is no ${noun} ${id}. List them to see their numbers.`);
      return `Closed ${noun} ${id}.`;
    },
  });

export const notes = listTool("notes", "note", "archive");
export const todos = listTool("todos", "todo", "done");
