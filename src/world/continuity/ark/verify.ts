import { createHash } from "node:crypto";
import { createReadStream, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { NexusError } from "../../../core/errors.ts";
import type { Context } from "../../../core/operation.ts";
import { BadFile, manifestsBack, readManifest, readObject, statOf } from "../files.ts";
import { paced } from "../pace.ts";
import { ARK_MANIFEST, ARK_SCHEMA, arkRefOf, Catalog, manifestOpening, NOTES, SUMS } from "./catalog.ts";
import { namesIn } from "./publish.ts";

export type Verified = {
  ark_ref: string;
  recognized_head_ref: string;
  generation: number;
  object_count: number;
  manifest_count: number;
};

const FOLDERS = ["objects", "manifests"] as const;
const EDGE_BYTES = 1024;

export async function sumOf(pieces: Iterable<string> | AsyncIterable<Buffer>): Promise<string> {
  const digest = createHash("sha256");
  for await (const piece of pieces) digest.update(piece);
  return digest.digest("hex");
}

/** The few facts that only ARK_MANIFEST.json holds. They lie at its two ends. */
async function claimsOf(root: string): Promise<{ opening: string; ark_ref: string; epoch: string; head: string }> {
  const { size } = statOf(root, ARK_MANIFEST);
  const path = join(root, ARK_MANIFEST);
  const opening = await text(createReadStream(path, { end: EDGE_BYTES }));
  const ending = await text(createReadStream(path, { start: Math.max(0, size - EDGE_BYTES) }));
  const [, ark_ref, epoch] = /^\{"ark_ref":"(world-ark:\w{64})",.*"compute_epoch":(-?\d+|null),/.exec(opening) ?? [];
  const [, head] = /"recognized_head_ref":"(world-manifest:[0-9a-f]{64})"/.exec(ending) ?? [];
  if (ending.includes('"nexus-world-ark/') && !ending.includes(`"${ARK_SCHEMA}"`))
    throw new NexusError("world_ark_invalid", `This Ark has a newer format than ${ARK_SCHEMA}. Upgrade NEXUS.`);
  if (!ark_ref || !epoch || !head) throw new BadFile(ARK_MANIFEST, "is damaged");
  return { opening, ark_ref, epoch, head };
}

function refuseStrangers(root: string, catalog: Catalog, counts: Record<string, number>): void {
  const known: string[] = [...FOLDERS, ...NOTES, ARK_MANIFEST, SUMS];
  for (const name of namesIn(root)) if (!known.includes(name)) throw new BadFile(name, "does not belong in it");
  for (const folder of FOLDERS.filter((name) => existsSync(join(root, name)))) {
    let found = 0;
    for (const _ of namesIn(join(root, folder))) found += 1;
    if (found === counts[folder]) continue;
    throw new BadFile(
      `${folder}/${catalog.strangerAmong(folder, namesIn(join(root, folder)))}`,
      "does not belong in it",
    );
  }
}

async function check(context: Context, root: string, catalog: Catalog): Promise<Verified> {
  const { opening, ark_ref, epoch, head } = await claimsOf(root);
  // A copy of an empty world's Ark may have lost its empty folder.
  for (const folder of FOLDERS) if (existsSync(join(root, folder))) statOf(root, folder, "folder");
  for (const note of NOTES) {
    statOf(root, note);
    const sum = await sumOf(createReadStream(join(root, note)));
    if (!opening.includes(`"${note}":"${sum}"`)) throw new BadFile(note, "does not match its digest");
    catalog.noteSums.set(note, sum);
  }
  const { generation } = readManifest(root, "manifests", head);
  await paced(context, "commits verified", generation + 1, manifestsBack(root, "manifests", head), (manifest) => {
    catalog.addManifest(manifest.generation, manifest.ref, manifest.text);
    for (const ref of manifest.object_ref ? [manifest.object_ref] : (manifest.inventory_refs ?? []))
      catalog.addObject(ref, readObject(root, ref).text);
  });
  const object_count = catalog.objectCount();
  refuseStrangers(root, catalog, { objects: object_count, manifests: generation + 1 });

  const expected = createHash("sha256").update(manifestOpening(ark_ref));
  const ref = arkRefOf(catalog.manifestAfterRef({ ref: head, generation }, epoch), (piece) => expected.update(piece));
  if (
    ref !== ark_ref ||
    expected.update("\n").digest("hex") !== (await sumOf(createReadStream(join(root, ARK_MANIFEST))))
  )
    throw new BadFile(ARK_MANIFEST, "does not describe these files");
  statOf(root, SUMS);
  if ((await sumOf(catalog.sums())) !== (await sumOf(createReadStream(join(root, SUMS)))))
    throw new BadFile(SUMS, "does not describe these files");
  return { ark_ref, recognized_head_ref: head, generation, object_count, manifest_count: generation + 1 };
}

/** Checks every byte of an Ark, and then runs `use` while its catalog is still open. */
export async function withVerifiedArk<Result>(
  context: Context,
  root: string,
  use: (ark: Verified, catalog: Catalog) => Result | Promise<Result>,
): Promise<Result> {
  if (!existsSync(root) || !statSync(root).isDirectory())
    throw new NexusError("world_ark_invalid", "There is no folder at that path. Give the folder of an Ark.");
  const catalog = new Catalog();
  try {
    return await use(await check(context, root, catalog), catalog);
  } catch (error) {
    if (!(error instanceof BadFile)) throw error;
    throw new NexusError("world_ark_invalid", `This is no whole Ark: ${error.message}. Use another copy of it.`);
  } finally {
    catalog.close();
  }
}

export const verifyArk = (context: Context, root: string): Promise<Verified> =>
  withVerifiedArk(context, root, (ark) => ark);
