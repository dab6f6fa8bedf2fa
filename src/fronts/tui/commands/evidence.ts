import { existsSync } from "node:fs";
import { invalid } from "../../../core/errors.ts";
import { plural } from "../../../core/text.ts";
import type { Upload } from "../../../evidence/document.ts";
import { shortRef } from "../../cli/render-history.ts";
import { table } from "../../cli/style.ts";
import type { Scene } from "../desk.ts";
import type { Room } from "../room.ts";
import { plain } from "../screen/entries.ts";
import { type Command, pathOf, warn, wordsOf } from "./command.ts";

const MAX_NAMED = 5;

export async function storeDocument({ call, room }: Scene, { name, text }: Upload): Promise<string> {
  const payload = { filename: name, content: text.toWellFormed() };
  const { object, secret_scrub } = await call("world.create", { object_type: "document_evidence", payload });
  if (secret_scrub.changed) room.note(`Secrets were redacted from ${name}.`, "yellow");
  return object.object_id;
}

/** A newer copy takes the place of a file of the same name. */
function attach({ saved }: Room, added: Room["saved"]["evidence"]): void {
  const replaced = new Set(added.flatMap(({ name, ref }) => [name, ref]));
  saved.evidence = [...saved.evidence.filter(({ name, ref }) => !replaced.has(name) && !replaced.has(ref)), ...added];
}

export async function upload(scene: Scene, text: string, target = scene.room): Promise<void> {
  const { readEvidence } = await import("../../../evidence/read-files.ts");
  const { setImmediate } = await import("node:timers/promises");
  const paths = existsSync(pathOf(text)) ? [pathOf(text)] : wordsOf(text);
  const read = await readEvidence(paths, { closed: [scene.desk.runtime.roots.auth] });
  const added = [];
  for (const document of read.documents) {
    const { text: name } = await scene.call("security.scrub_preview", { text: document.name });
    added.push({ name, ref: await storeDocument(scene, { ...document, name }) });
    // Keys are read between files.
    await setImmediate();
  }
  attach(target, added);
  warn(scene, read);
  const names = added.length > MAX_NAMED ? plural(added.length, "file") : added.map(({ name }) => name).join(", ");
  if (added.length > 0) scene.room.note(`Attached ${names} to ${target.name}.`);
}

export const evidenceRows = ({ saved }: Room): string[][] =>
  saved.evidence.map(({ ref, name }) => [shortRef(ref), name]);

export const EVIDENCE_COMMANDS: Command[] = [
  {
    name: "upload",
    usage: "PATH [PATH...]",
    summary: "attach files, folders or globs to this room, as they are now",
    also: ["attach"],
    pace: "turn",
    complete: () => "path",
    run: (scene, text) => upload(scene, text),
  },
  {
    name: "evidence",
    summary: "list this room's evidence",
    run: ({ room }) =>
      room.saved.evidence.length > 0
        ? room.show(plain(table(evidenceRows(room))))
        : room.note("There is no evidence here. Attach some with /upload FILE."),
  },
  {
    name: "ref",
    usage: "REF",
    summary: "attach a stored object",
    pace: "turn",
    async run({ room, call }, short_ref) {
      const { object_ref } = await call("world.resolve", { short_ref });
      const { payload, object_type } = (await call("world.inspect", { object_ref })).object;
      const name = typeof payload.filename === "string" ? payload.filename : `${object_type} ${shortRef(object_ref)}`;
      attach(room, [{ ref: object_ref, name }]);
      room.note(`Attached ${name} to ${room.name}.`);
    },
  },
  {
    name: "unref",
    usage: "NAME|REF|all",
    summary: "detach evidence",
    also: ["detach"],
    pace: "turn",
    complete: ({ room }) => ["all", ...room.saved.evidence.map(({ name }) => name)],
    run({ room }, text) {
      const { evidence } = room.saved;
      const named = evidence.filter(({ name }) => text === "all" || name === pathOf(text));
      const gone = new Set(
        named.length > 0
          ? named
          : evidence.filter(({ ref }) => text.length > 3 && ref.slice(-64).startsWith(text.replace("object:", ""))),
      );
      if (gone.size === 0) throw invalid(`Nothing here is called ${text}. /evidence lists what is.`);
      room.saved.evidence = evidence.filter((each) => !gone.has(each));
      room.note(`Detached ${plural(gone.size, "document")}.`);
    },
  },
];
