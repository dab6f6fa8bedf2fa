import { closeSync, mkdirSync, openSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { NexusError } from "../../../core/errors.ts";
import type { Context } from "../../../core/operation.ts";
import { rowsAfter } from "../../../store/rows.ts";
import type { Store } from "../../../store/store.ts";
import { manifestFile, nameOf, objectFile } from "../files.ts";
import { type Head, headOf, type Link, linksAfter } from "../manifests.ts";
import { paced } from "../pace.ts";
import { ARK_MANIFEST, arkRefOf, Catalog, manifestOpening, noteSumsIn, SUMS } from "./catalog.ts";
import { dateLine, FORMAT_NOTE, RECOVERY_NOTE } from "./notes.ts";
import { publish } from "./publish.ts";
import { type Verified, verifyArk } from "./verify.ts";

const PRIVATE = { mode: 0o600, flag: "wx" };

const forked = (): NexusError =>
  new NexusError("world_continuity_corrupt", "The history of this world is damaged. Run: nexus world scrub --repair");

async function writing(path: string, write: (file: number) => void | Promise<void>): Promise<void> {
  const file = openSync(path, PRIVATE.flag, PRIVATE.mode);
  try {
    await write(file);
  } finally {
    closeSync(file);
  }
}

function* copiedTo(file: number, pieces: Iterable<string>): Generator<string> {
  for (const piece of pieces) {
    writeFileSync(file, piece);
    yield piece;
  }
}

/** Rows are only ever added, so the chain up to one head is a snapshot, whatever is written meanwhile. */
function* linksUpTo(store: Store, head: Head): Generator<Link> {
  for (const link of linksAfter(store.db)) {
    yield link;
    if (link.ref === head.ref) return;
  }
  throw forked();
}

async function writeArk(context: Context, store: Store, head: Head, folder: string, catalog: Catalog): Promise<void> {
  const write = (name: string, text: string): void => writeFileSync(join(folder, name), text, PRIVATE);
  for (const name of ["objects", "manifests"]) mkdirSync(join(folder, name), 0o700);
  write("RECOVERY.md", RECOVERY_NOTE);
  const rows = rowsAfter(store.db, 0);
  let written = 0;
  await writing(join(folder, "FORMAT.md"), (dates) => {
    writeFileSync(dates, FORMAT_NOTE);
    return paced(context, "commits written", head.generation + 1, linksUpTo(store, head), (link) => {
      const manifest = manifestFile(link);
      write(nameOf("manifests", link.ref), manifest);
      catalog.addManifest(link.generation, link.ref, manifest);
      for (; written < link.seq; written += 1) {
        const next = rows.next();
        if (next.done) throw forked();
        const row = store.checked(next.value);
        const object = objectFile(row);
        write(nameOf("objects", row.digest), object);
        catalog.addObject(row.digest, object);
        writeFileSync(dates, dateLine(row.stored_at));
      }
    });
  });
  catalog.finish(await noteSumsIn(folder));
  await writing(join(folder, SUMS), (file) => {
    for (const piece of catalog.sums()) writeFileSync(file, piece);
  });
  await writing(join(folder, ARK_MANIFEST), async (file) => {
    // The ref comes first but is known last, so its room is kept.
    writeFileSync(file, manifestOpening(await arkRefOf([])));
    const ark_ref = await arkRefOf(copiedTo(file, catalog.manifestAfterRef(head, "null")));
    writeFileSync(file, "\n");
    writeSync(file, manifestOpening(ark_ref), 0);
  });
}

export function createArk(context: Context, store: Store, destination: string): Promise<Verified> {
  const head = headOf(store);
  return publish(destination, "world_ark_target_exists", head.generation + head.seq, async (folder) => {
    const catalog = new Catalog();
    try {
      await writeArk(context, store, head, folder, catalog);
    } finally {
      catalog.close();
    }
    return verifyArk(context, folder);
  });
}
