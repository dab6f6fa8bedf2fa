import { execFile } from "node:child_process";
import { closeSync, fsyncSync, lstatSync, mkdirSync, opendirSync, openSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { errorCode, NexusError } from "../../../core/errors.ts";
import { type Release, tryLock } from "../../../store/lock.ts";

/** Past this many files, one flush of the whole file system is quicker than one for each. */
const MANY_FILES = 1000;

export function* namesIn(folder: string): Generator<string> {
  const listing = opendirSync(folder, { bufferSize: 512 });
  try {
    for (let entry = listing.readSync(); entry; entry = listing.readSync()) yield entry.name;
  } finally {
    listing.closeSync();
  }
}

function* pathsUnder(path: string): Generator<string> {
  if (lstatSync(path).isDirectory()) for (const name of namesIn(path)) yield* pathsUnder(join(path, name));
  yield path;
}

function flush(path: string): void {
  const file = openSync(path, "r");
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

async function flushAll(folder: string, files: number): Promise<void> {
  if (files > MANY_FILES && process.platform === "linux") await promisify(execFile)("sync", ["-f", folder]);
  else for (const path of pathsUnder(folder)) flush(path);
}

/** Takes one name at a time, since `rmSync` alone would hold the names of a million files at once. */
function remove(folder: string): void {
  if (!lstatSync(folder, { throwIfNoEntry: false })) return;
  for (const path of pathsUnder(folder)) rmSync(path, { recursive: true, force: true });
}

export function refuseExisting(target: string, code: string): void {
  if (lstatSync(target, { throwIfNoEntry: false }))
    throw new NexusError(code, "That path exists already, and nothing is ever overwritten. Name a new folder.");
}

function claim(workshop: string, code: string): Release {
  try {
    mkdirSync(workshop, { recursive: true, mode: 0o700 });
  } catch (error) {
    if (!/^(?:EACCES|EPERM|EROFS|ENOTDIR|EEXIST)$/.test(errorCode(error) ?? "")) throw error;
    throw new NexusError("invalid_request", "That folder cannot be made. Name one in a folder that you can write.");
  }
  let release: Release | undefined;
  try {
    release = tryLock(join(workshop, "lock.sqlite"));
  } catch (error) {
    rmSync(workshop, { recursive: true, force: true });
    throw error;
  }
  if (!release) throw new NexusError(code, "Another process is making that folder. Let it finish, or name another.");
  return release;
}

/** Builds a folder beside its target and renames it into place, so that the target is whole or absent. */
export async function publish<Result>(
  target: string,
  existsCode: string,
  files: number,
  build: (folder: string) => Promise<Result>,
): Promise<Result> {
  const workshop = join(dirname(target), `.${basename(target)}.nexus-partial`);
  const folder = join(workshop, "folder");
  const release = claim(workshop, existsCode);
  try {
    // What a killed run left behind.
    remove(folder);
    mkdirSync(folder, 0o700);
    const result = await build(folder);
    await flushAll(folder, files);
    refuseExisting(target, existsCode);
    renameSync(folder, target);
    flush(dirname(target));
    return result;
  } finally {
    try {
      remove(workshop);
    } finally {
      release();
    }
  }
}
