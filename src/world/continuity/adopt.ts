import { chmodSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { NexusError } from "../../core/errors.ts";
import { isRef, refOfText } from "../../core/ref.ts";
import { lastSeq, REFUSED } from "../../store/rows.ts";
import type { Store } from "../../store/store.ts";
import { attempt } from "./copy.ts";
import { BadFile, type FoundManifest, jsonIn, loadFile, manifestIn, nameOf, readObject, statOf } from "./files.ts";
import { Loader, type ReadObject } from "./loader.ts";
import { bodyOf, MANIFEST } from "./manifests.ts";

const HEAD_FILE = "continuity/HEAD.json";
const MANIFESTS = "continuity/manifests";

const isThere = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** With no history, every object file is in the baseline. */
function baselineOf(root: string): Omit<FoundManifest, "text"> {
  const names = readdirSync(join(root, "objects")).filter((name) => /^[0-9a-f]{64}\.json$/.test(name));
  const inventory_refs = names.map((name) => `object:${name.slice(0, 64)}`).sort();
  const manifest = { generation: 0, previous_manifest_ref: null, object_ref: null, inventory_refs };
  const body = bodyOf(manifest);
  return { ...manifest, body, ref: refOfText(MANIFEST, body) };
}

/** The chain from its head back to its baseline, with every link checked. */
function* manifestsBack(root: string, head: string): Generator<FoundManifest> {
  let expected: number | undefined;
  for (let ref: string | null = head; ref !== null; ) {
    const name = nameOf(MANIFESTS, ref);
    const manifest = manifestIn(loadFile(root, name), ref);
    if (manifest.generation !== (expected ?? manifest.generation)) throw new BadFile(name, "is out of turn");
    yield manifest;
    expected = manifest.generation - 1;
    ref = manifest.previous_manifest_ref;
  }
}

function historyOf(root: string): Omit<FoundManifest, "text">[] {
  statOf(root, "objects", "folder");
  if (!isThere(join(root, "continuity"))) return [baselineOf(root)];
  for (const folder of ["continuity", MANIFESTS]) statOf(root, folder, "folder");
  const { schema_version, manifest_ref } = jsonIn(loadFile(root, HEAD_FILE)).value;
  if (schema_version !== "nexus-world-continuity-head/1" || !isRef(MANIFEST, String(manifest_ref)))
    throw new BadFile(HEAD_FILE, "names no head that this NEXUS can read");
  return [...manifestsBack(root, String(manifest_ref))].reverse();
}

/** An object whose file is bad keeps its place, so that it fails only what needs it, and by name. */
const lenientReader =
  ({ db }: Store, root: string): ReadObject =>
  (ref) => {
    try {
      return readObject(root, ref);
    } catch (error) {
      if (!(error instanceof BadFile)) throw error;
      db.run("INSERT INTO findings VALUES (?, 0)", ref);
      return {
        row: { digest: ref.slice(-64), type: REFUSED, stored_at: Date.now(), body: error.message },
        payload: {},
      };
    }
  };

function tighten(path: string): void {
  chmodSync(path, 0o700);
  for (const entry of readdirSync(path, { withFileTypes: true })) {
    if (entry.isDirectory()) attempt(() => tighten(join(path, entry.name)));
    else if (entry.isFile()) attempt(() => chmodSync(join(path, entry.name), 0o600));
  }
}

/** Takes in the world that the Python runtime left in this folder, once. Its files stay where they are. */
export function adoptPythonWorld(store: Store, root: string): void {
  if (!isThere(join(root, "objects")) || lastSeq(store.db) > 0) return;
  try {
    store.db.transaction(() => {
      if (lastSeq(store.db) > 0) return;
      const history = historyOf(root);
      tighten(root);
      const loader = new Loader(store, lenientReader(store, root));
      for (const manifest of history) loader.add(manifest);
    });
  } catch (error) {
    if (!(error instanceof BadFile)) throw error;
    const remedy = error.message.startsWith("continuity")
      ? "Put it back from a backup, or move continuity/ aside to take in every object without its history."
      : "Put the folder itself there.";
    throw new NexusError(
      error.code,
      `This world of the Python runtime cannot be taken in: ${error.message}. ${remedy}`,
    );
  }
}
