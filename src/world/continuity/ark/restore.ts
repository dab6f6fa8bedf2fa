import type { Context } from "../../../core/operation.ts";
import { openCopy } from "../copy.ts";
import { readObject } from "../files.ts";
import { Loader } from "../loader.ts";
import type { Claims } from "./claims.ts";
import { datesOf } from "./notes.ts";
import { publish } from "./publish.ts";
import { checkArk, type Verified, withArk } from "./verify.ts";

async function fill(context: Context, root: string, claims: Claims, folder: string): Promise<Verified> {
  const store = openCopy(folder);
  try {
    const loader = new Loader(store, (ref) => readObject(root, ref), datesOf(root));
    // Nobody can see this file until it is published, so it needs no journal on disk.
    store.db.exec("PRAGMA journal_mode = MEMORY; PRAGMA cache_size = -65536; BEGIN");
    const ark = await checkArk(context, root, claims, (manifest, object) => loader.add(manifest, object?.row));
    store.db.exec("COMMIT; PRAGMA journal_mode = WAL");
    return ark;
  } finally {
    store.close();
  }
}

/**
 * The new world is filled as the Ark is checked, and appears only if all of it passed. Only the objects are stored:
 * every index builds itself from them when it is first used.
 */
export const restoreArk = (context: Context, root: string, target: string): Promise<Verified> =>
  withArk(root, (claims) =>
    publish(target, "world_recovery_target_exists", 1, (folder) => fill(context, root, claims, folder)),
  );
