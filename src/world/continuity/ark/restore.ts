import type { Context } from "../../../core/operation.ts";
import { openCopy } from "../copy.ts";
import { readManifest, readObject } from "../files.ts";
import { Loader } from "../loader.ts";
import { paced } from "../pace.ts";
import type { Catalog } from "./catalog.ts";
import { datesOf } from "./notes.ts";
import { publish } from "./publish.ts";
import { type Verified, withVerifiedArk } from "./verify.ts";

async function fill(context: Context, root: string, ark: Verified, catalog: Catalog, folder: string): Promise<void> {
  const store = openCopy(folder);
  try {
    const loader = new Loader(store, (ref) => readObject(root, ref), datesOf(root));
    // Nobody can see this file until it is published, so it needs no journal on disk.
    store.db.exec("PRAGMA journal_mode = MEMORY; PRAGMA cache_size = -65536; BEGIN");
    await paced(context, "commits restored", ark.manifest_count, catalog.manifestRefs(), ({ ref }) =>
      loader.add(readManifest(root, "manifests", ref)),
    );
    store.db.exec("COMMIT; PRAGMA journal_mode = WAL");
  } finally {
    store.close();
  }
}

/** Only the objects are stored: every index builds itself from them when it is first used. */
export const restoreArk = (context: Context, root: string, target: string): Promise<Verified> =>
  withVerifiedArk(context, root, async (ark, catalog) => {
    await publish(target, "world_recovery_target_exists", 1, (folder) => fill(context, root, ark, catalog, folder));
    return ark;
  });
