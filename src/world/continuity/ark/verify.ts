import { createReadStream, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { NexusError } from "../../../core/errors.ts";
import type { Context } from "../../../core/operation.ts";
import { BadFile, type FoundManifest, type FoundObject, manifestIn, nameOf, objectIn, statOf } from "../files.ts";
import { paced } from "../pace.ts";
import { ARK_MANIFEST, arkRefOf, Catalog, NOTES, SUMS, sumOf } from "./catalog.ts";
import { type Claims, claimsOf, listedManifests } from "./claims.ts";
import { namesIn } from "./publish.ts";
import { readAhead } from "./read-ahead.ts";

export type Verified = {
  ark_ref: string;
  recognized_head_ref: string;
  generation: number;
  object_count: number;
  manifest_count: number;
};

/** Hears of each manifest once, oldest first, with the object that it commits. */
type OnCommit = (manifest: FoundManifest, object?: FoundObject) => void;

const FOLDERS = ["objects", "manifests"] as const;

const misdescribed = (name: string): BadFile => new BadFile(name, "does not describe these files");

/** Each object that the history names, in turn, with its manifest. */
async function* namedObjects(
  root: string,
  { head }: Claims,
  catalog: Catalog,
  onCommit: OnCommit,
): AsyncGenerator<[string, FoundManifest]> {
  let previous: FoundManifest | undefined;
  for await (const [ref, file] of readAhead(root, listedManifests(root), (ref) => nameOf("manifests", ref))) {
    const manifest = manifestIn(file, ref);
    if (manifest.previous_manifest_ref !== (previous?.ref ?? null)) throw misdescribed(ARK_MANIFEST);
    if (manifest.generation !== (previous?.generation ?? -1) + 1) throw new BadFile(file.name, "is out of turn");
    catalog.addManifest(manifest.generation, ref, manifest.text);
    if (manifest.object_ref) yield [manifest.object_ref, manifest];
    else onCommit(manifest);
    for (const inherited of manifest.inventory_refs ?? []) yield [inherited, manifest];
    previous = manifest;
  }
  if (previous?.ref !== head.ref) throw misdescribed(ARK_MANIFEST);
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

/** Checks every byte of an Ark, reading each object and manifest once. */
export async function checkArk(context: Context, root: string, claims: Claims, onCommit: OnCommit): Promise<Verified> {
  const { ark_ref, epoch, head, noteSums } = claims;
  const manifest_count = head.generation + 1;
  const catalog = new Catalog();
  try {
    const objects = readAhead(root, namedObjects(root, claims, catalog, onCommit), ([ref]) => nameOf("objects", ref));
    await paced(context, "commits verified", manifest_count, objects, ([[ref, manifest], file]) => {
      const object = objectIn(file, ref);
      catalog.addObject(ref, object.text);
      if (manifest.object_ref) onCommit(manifest, object);
    });
    catalog.finish(noteSums);
    const object_count = catalog.objectCount();
    refuseStrangers(root, catalog, { objects: object_count, manifests: manifest_count });
    if (ark_ref !== (await arkRefOf(catalog.manifestAfterRef(head, epoch)))) throw misdescribed(ARK_MANIFEST);
    statOf(root, SUMS);
    if ((await sumOf(catalog.sums())) !== (await sumOf(createReadStream(join(root, SUMS))))) throw misdescribed(SUMS);
    return { ark_ref, recognized_head_ref: head.ref, generation: head.generation, object_count, manifest_count };
  } finally {
    catalog.close();
  }
}

/** Runs `use` on what an Ark claims, and turns a bad file into the Ark's refusal. */
export async function withArk<Result>(root: string, use: (claims: Claims) => Promise<Result>): Promise<Result> {
  if (!existsSync(root) || !statSync(root).isDirectory())
    throw new NexusError("world_ark_invalid", "There is no folder at that path. Give the folder of an Ark.");
  try {
    // A copy of an empty world's Ark may have lost its empty folder.
    for (const folder of FOLDERS) if (existsSync(join(root, folder))) statOf(root, folder, "folder");
    return await use(await claimsOf(root));
  } catch (error) {
    if (!(error instanceof BadFile)) throw error;
    throw new NexusError("world_ark_invalid", `This is no whole Ark: ${error.message}. Use another copy of it.`);
  }
}

export const verifyArk = (context: Context, root: string): Promise<Verified> =>
  withArk(root, (claims) => checkArk(context, root, claims, () => {}));
