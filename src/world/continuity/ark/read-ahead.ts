import { closeSync, constants, fstatSync, openSync, read, type Stats } from "node:fs";
import { attempt } from "../copy.ts";
import { type LoadedFile, loadFile } from "../files.ts";

/** Enough to keep a disk busy. Together these two bound the memory that waiting files take. */
const BATCH = 128;
const SMALL_BYTES = 1 << 16;

const PLAIN_READ = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

type Opened = { name: string; file: number; stats: Stats };

function openIfSmall(root: string, name: string): Opened | undefined {
  const file = attempt(() => openSync(`${root}/${name}`, PLAIN_READ));
  if (file === undefined) return undefined;
  const stats = fstatSync(file);
  if (stats.isFile() && stats.size <= SMALL_BYTES) return { name, file, stats };
  closeSync(file);
  return undefined;
}

const loadOpened = ({ name, file, stats }: Opened): Promise<LoadedFile | undefined> =>
  new Promise((resolve) =>
    read(file, Buffer.allocUnsafe(stats.size), 0, stats.size, 0, (error, count, bytes) => {
      closeSync(file);
      resolve(error || count < stats.size ? undefined : { name, bytes, modified: stats.mtimeMs });
    }),
  );

async function* inBatches<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item[]> {
  const batch: Item[] = [];
  for await (const item of items) if (batch.push(item) === BATCH) yield batch.splice(0);
  yield batch;
  // This one lets the last go.
  yield [];
}

/**
 * Each item with its file, in turn, while the disk fetches those of the next items. A large Ark is never in the
 * page cache, and waiting for its files one by one takes longer than checking them.
 */
export async function* readAhead<Item>(
  root: string,
  items: AsyncIterable<Item>,
  nameOf: (item: Item) => string,
): AsyncGenerator<[Item, LoadedFile]> {
  let earlier: { item: Item; loading?: Promise<LoadedFile | undefined> }[] = [];
  for await (const batch of inBatches(items)) {
    // The reads start in one burst, since waking a thread for each costs more than a read from the cache.
    const opened = batch.map((item) => ({ item, small: openIfSmall(root, nameOf(item)) }));
    const started = opened.map(({ item, small }) => ({ item, loading: small && loadOpened(small) }));
    for (const { item, loading } of earlier) yield [item, (await loading) ?? loadFile(root, nameOf(item))];
    earlier = started;
  }
}
