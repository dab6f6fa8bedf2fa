// A home that has been in use, and inputs for it, at some times the usual size. The prose is that of the dependencies.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { openRuntime } from "../../dist/index.cjs";
import { cleanEnv, tempDir } from "../measure.js";

const root = join(import.meta.dirname, "../..");
const read = (name) => readFileSync(join(root, name), "utf8");
const PROSE = globSync("node_modules/*/README.md", { cwd: root }).sort().map(read).join("\n");
const SOURCES = globSync("src/**/*.ts", { cwd: root, ignore: "**/*.test.ts" }).sort();
const SENTENCES = PROSE.match(/\b[A-Z][a-z]+(?: [a-z]+){6,20}\./g);

export async function sceneOf(scale, seats) {
  const [home, folder] = [tempDir(), tempDir()];
  const workspace = join(folder, "workspace");
  let made = 0;
  const times = async (count, make) => {
    const results = [];
    while (results.length < count * scale) results.push(await make(results.length));
    return results;
  };
  const sentence = () => `${SENTENCES[++made % SENTENCES.length]} (${made})`;
  const path = (ending) => join(folder, `${++made}${ending}`);
  const file = (ending, text) => {
    const name = path(ending);
    writeFileSync(name, text);
    return { name, text };
  };
  /** No two are alike, so nothing is answered from a cache. */
  const prose = (bytes) => `${sentence()}\n${PROSE.substr((made * 7919) % 100_000, bytes)}`.toWellFormed();
  const document = () => file(".md", prose(50_000 * scale));

  function diff() {
    let text = "";
    for (let at = ++made, lines = 0; lines < 500 * scale; at += 1) {
      const name = SOURCES[at % SOURCES.length];
      const added = [`// ${sentence()}`, ...read(name).trimEnd().split("\n")];
      text += `--- /dev/null\n+++ b/${name}\n@@ -0,0 +1,${added.length} @@\n+${added.join("\n+")}\n`;
      lines += added.length;
    }
    return text;
  }

  function table() {
    const rows = Array.from(
      { length: 100 * scale },
      (_, n) => `${n},Is it so? ${sentence()},yes|no,${n % 9 ? "yes" : "no"}`,
    );
    return file(".csv", `id,question,options,answer\n${rows.join("\n")}\n`).name;
  }

  mkdirSync(workspace);
  await times(100, (n) => writeFileSync(join(workspace, `${n}.md`), prose(5000)));
  const config = `[councils.instant]\nseats = ${JSON.stringify(seats)}\n[tools]\nworkspace = "${workspace}"\n`;
  writeFileSync(join(home, "config.toml"), config, { mode: 0o600 });

  const { call, close } = openRuntime({ home, env: cleanEnv(home) });
  const note = async (text) =>
    (await call("world.create", { object_type: "note", payload: { text } })).object.object_id;
  await times(100, () => call("council.ask", { question: sentence(), options: ["yes", "no"], seats }));
  const notes = await times(200, () => note(sentence()));
  await times(100, (n) =>
    call("world.hypothesis.create", { statement: sentence(), state: "PROPOSED", evidence_refs: [notes[n % 10]] }),
  );
  await times(100, () => call("wall.post", { author_id: "ann", text: sentence() }));
  await call("memory.ingest", { documents: await times(2, () => file(".md", prose(50_000))) });
  const { session } = await call("chat.turn", { message: sentence(), seat: seats[0] });
  await times(20, () => call("chat.turn", { message: sentence(), session }));
  await call("agent.create", { name: "ada", seat: seats[0], workspace: tempDir(), allow: ["write"] });
  const completion_check = { hooks: [{ name: "file_exists", args: { path: "never.md" } }] };
  await times(20, () =>
    call("agent.job", { name: "ada", title: sentence(), items: [{ description: sentence(), completion_check }] }),
  );
  await call("agent.run", { name: "ada", cycles: 100 * scale });
  const council = (await call("council.ask", { question: "Which licence is it under?", documents: [document()] }))
    .receipt_ref;
  const receipt = (await call("receipt.export", { ref: council })).file;
  const abroad = openRuntime({ home: tempDir(), env: {}, inMemory: true });
  await times(10, () => abroad.call("world.create", { object_type: "note", payload: { text: sentence() } }));
  const { bundle } = await abroad.call("world.export", {});
  const ark = (await call("world.ark.create", { destination: path("") })).path;
  const game = (await call("game.start", { game_id: "chess", human_players: ["ann", "bob"] })).game_ref;
  await Promise.all([close(), abroad.close()]);
  const stored = { notes, session, council, receipt, bundle, ark, game };
  return { scale, seats, home, folder, workspace, ...stored, sentence, path, file, document, diff, table };
}
