import { closeSync, constants, fstatSync, open, read } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { type LoadedFile, loadFile } from "../files.ts";

/** Enough to keep a disk busy. These two bound the memory and the descriptors that waiting files take. */
const BATCH = 32;
const SMALL_BYTES = 1 << 16;

const PLAIN_READ = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

/** Gives nothing unless the file is small, plain and readable. `loadFile` takes the others, and names any fault. */
const loadSmall = (root: string, name: string): Promise<LoadedFile | undefined> =>
  new Promise((resolve) =>
    open(`${root}/${name}`, PLAIN_READ, (error, file) => {
      if (error) return resolve(undefined);
      const finish = (loaded?: LoadedFile): void => {
        closeSync(file);
        resolve(loaded);
      };
      const stats = fstatSync(file);
      if (!stats.isFile() || stats.size > SMALL_BYTES) return finish();
      read(file, Buffer.allocUnsafe(stats.size), 0, stats.size, 0, (error, count, bytes) =>
        finish(error || count < stats.size ? undefined : { name, bytes, modified: stats.mtimeMs }),
      );
    }),
  );

/**
 * Each item with its file, in turn, while the disk fetches those of the next items. A large Ark is never in the
 * page cache, and waiting for its files one by one takes longer than checking them.
 */
export async function* readAhead<Item>(
  root: string,
  items: AsyncIterable<Item>,
  nameOf: (item: Item) => string,
): AsyncGenerator<[Item, LoadedFile]> {
  const batch: Item[] = [];
  const waiting: { item: Item; loading: Promise<LoadedFile | undefined> }[] = [];
  // In bursts, since waking a thread for each file costs more than a read from the cache.
  const startBatch = (): void => {
    for (const item of batch.splice(0)) waiting.push({ item, loading: loadSmall(root, nameOf(item)) });
  };
  async function* loaded(count: number): AsyncGenerator<[Item, LoadedFile]> {
    for (const { item, loading } of waiting.splice(0, count))
      yield [item, (await loading) ?? loadFile(root, nameOf(item))];
  }
  for await (const item of items) {
    if (batch.push(item) < BATCH) continue;
    // One batch opens and one is read while a third is checked.
    await setImmediate();
    startBatch();
    yield* loaded(waiting.length - 2 * BATCH);
  }
  startBatch();
  yield* loaded(waiting.length);
}
