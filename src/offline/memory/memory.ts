import { join } from "node:path";
import { service } from "../../core/host.ts";
import { countLineBreaks } from "../../core/text.ts";
import type { Upload } from "../../evidence/document.ts";
import { passagesOf } from "../../evidence/passages.ts";
import type { Excerpt } from "../../models/task.ts";
import { Database } from "../../store/database.ts";
import { meaningfulStems } from "../reading/stems.ts";

export type Kind = "fact" | "document";
/** A fact's name is its text. */
export type Source = { id: number; kind: Kind; name: string; created_at: string; passages: number };

const SCHEMA = `
  CREATE TABLE sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, name TEXT NOT NULL, origin TEXT NOT NULL,
    created_at TEXT NOT NULL, UNIQUE (kind, origin));
  CREATE TABLE passages (id INTEGER PRIMARY KEY, source INTEGER NOT NULL, line INTEGER NOT NULL, text TEXT NOT NULL);
  CREATE INDEX passages_by_source ON passages (source);
  CREATE VIRTUAL TABLE fact_stems USING fts5 (stems, content = '', contentless_delete = 1);
  CREATE VIRTUAL TABLE document_stems USING fts5 (stems, content = '', contentless_delete = 1)`;

const PASSAGE_CHARS = 2400;
const RECALLED = 10;
/** Ranking costs time for each passage that matches, so only the rarest words, up to this many matches, are ranked. */
const MAX_RANKED = 4000;
const MAX_STEMS = 24;

const quoted = (stems: string[], operator: "AND" | "OR"): string =>
  stems.map((stem) => `"${stem}"`).join(` ${operator} `);

/** What the user has asked NEXUS to keep. Every text given to it must already be scrubbed. */
class Memory {
  readonly #db: Database;

  constructor(folder: string) {
    this.#db = new Database(join(folder, "memory.sqlite"), { schema: SCHEMA });
    this.#db.exec("PRAGMA secure_delete = ON");
  }

  /** Replaces whatever came from the same origin before. Gives the new id. */
  add(kind: Kind, { name, text }: Upload, origin = name): number {
    const db = this.#db;
    const passages = passagesOf({ ref: "", name, text }, PASSAGE_CHARS).map(({ from, to }) => {
      const piece = text.slice(from, to);
      return { piece, stems: meaningfulStems(piece).join(" ") };
    });
    return db.transaction(() => {
      const old = db.get<Source>("SELECT id, kind FROM sources WHERE kind = ? AND origin = ?", kind, origin);
      if (old) this.remove(old);
      const id = Number(
        db.run("INSERT INTO sources VALUES (NULL, ?, ?, ?, ?)", kind, name, origin, new Date().toISOString())
          .lastInsertRowid,
      );
      let line = 1;
      for (const { piece, stems } of passages) {
        const { lastInsertRowid } = db.run("INSERT INTO passages VALUES (NULL, ?, ?, ?)", id, line, piece);
        db.run(`INSERT INTO ${kind}_stems (rowid, stems) VALUES (?, ?)`, lastInsertRowid, stems);
        line += countLineBreaks(piece);
      }
      return id;
    });
  }

  remove({ id, kind }: Source): void {
    this.#db.transaction(() => {
      this.#db.run(`DELETE FROM ${kind}_stems WHERE rowid IN (SELECT id FROM passages WHERE source = ?)`, id);
      this.#db.run("DELETE FROM passages WHERE source = ?", id);
      this.#db.run("DELETE FROM sources WHERE id = ?", id);
    });
  }

  /** Newest first. */
  sources(kind: Kind): Source[] {
    return this.#db.all(
      `SELECT id, kind, name, created_at, (SELECT count(*) FROM passages WHERE source = sources.id) AS passages
       FROM sources WHERE kind = ? ORDER BY id DESC`,
      kind,
    );
  }

  /** The passages that best match a question, newest source first. Each `ref` is its kind and its source's id. */
  recall(kind: Kind, question: string): Excerpt[] {
    const table = `${kind}_stems`;
    const matching = (query: string, rest: string): number[] =>
      this.#db
        .all<{ rowid: number }>(`SELECT rowid FROM ${table} WHERE ${table} MATCH ? ${rest}`, query)
        .map(({ rowid }) => rowid);
    const countOf = (stem: string): number =>
      this.#db.get<{ count: number }>(
        `SELECT count(*) AS count FROM (SELECT 1 FROM ${table} WHERE ${table} MATCH ? LIMIT ${MAX_RANKED + 1})`,
        `"${stem}"`,
      )?.count ?? 0;
    const known = [...new Set(meaningfulStems(question))]
      .slice(0, MAX_STEMS)
      .map((stem) => ({ stem, count: countOf(stem) }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => a.count - b.count);
    if (known.length === 0) return [];
    let room = MAX_RANKED;
    const rare = known.flatMap(({ stem, count }) => {
      room -= count;
      return room >= 0 ? [stem] : [];
    });
    const ids = [
      ...(rare.length > 0 ? matching(quoted(rare, "OR"), `ORDER BY rank LIMIT ${RECALLED}`) : []),
      ...(rare.length < known.length
        ? matching(
            quoted(
              known.map(({ stem }) => stem),
              "AND",
            ),
            `ORDER BY rowid DESC LIMIT ${RECALLED}`,
          )
        : []),
    ];
    return this.#db.all(
      `SELECT kind || ':' || source AS ref, iif(kind = 'fact', 'memory', name) AS name, text, line
       FROM passages JOIN sources ON sources.id = source
       WHERE passages.id IN (SELECT value FROM json_each(?)) ORDER BY source DESC, passages.id`,
      JSON.stringify(ids),
    );
  }

  close(): void {
    this.#db.close();
  }
}

export const memoryService = service(
  ({ roots }) => new Memory(roots.memory),
  (memory) => memory.close(),
);
