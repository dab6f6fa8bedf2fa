import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { NexusError } from "../core/errors.ts";
import { type Host, service } from "../core/host.ts";
import { readPrivate, writePrivate } from "./private-files.ts";
import type { Stored } from "./profiles.ts";

const Secret = z.object({
  access_token: z.string(),
  refresh_token: z.optional(z.string()),
  /** Unix seconds. */
  expires_at: z.optional(z.number()),
});

export type Secret = z.output<typeof Secret>;

interface KeyringEntry {
  getPassword(signal: AbortSignal): Promise<string | null>;
  setPassword(password: string, signal: AbortSignal): Promise<void>;
  deleteCredential(signal: AbortSignal): Promise<boolean>;
}

/** The system's keyring. On Linux only the Secret Service will do: the kernel's own forgets at a restart. */
export const keyringService = service(() => async (handle: string): Promise<KeyringEntry> => {
  const { AsyncEntry } = await import("@napi-rs/keyring");
  return new AsyncEntry("nexus", handle, { linux: { store: "secret-service" } });
});

/** Long enough for a person to unlock it. */
const patience = (): AbortSignal => AbortSignal.timeout(60_000);

const fileOf = ({ roots }: Host, handle: string): string => join(roots.auth, "secrets", `${handle}.json`);

async function inKeyring<Result>(host: Host, handle: string, work: (entry: KeyringEntry) => Promise<Result>) {
  try {
    return await work(await host.use(keyringService)(handle));
  } catch {
    throw new NexusError("credential_unavailable", "The system keyring cannot be reached. Unlock it, and try again.");
  }
}

export async function writeSecret(host: Host, { backend, handle }: Stored, secret: Secret): Promise<void> {
  if (backend === "private_file") return writePrivate(fileOf(host, handle), secret);
  await inKeyring(host, handle, (entry) => entry.setPassword(JSON.stringify(secret), patience()));
}

export async function readSecret(host: Host, { backend, handle }: Stored): Promise<Secret | undefined> {
  if (backend === "private_file") return readPrivate(fileOf(host, handle), Secret);
  return inKeyring(host, handle, async (entry) => {
    const text = await entry.getPassword(patience());
    return text ? Secret.parse(JSON.parse(text)) : undefined;
  });
}

export async function removeSecret(host: Host, { backend, handle }: Stored): Promise<void> {
  if (backend === "private_file") rmSync(fileOf(host, handle), { force: true });
  else await inKeyring(host, handle, (entry) => entry.deleteCredential(patience()));
}

/** Keeps a new secret in the keyring if there is one that gives it back, else in a file. */
export async function storeSecret(host: Host, secret: Secret, tryKeyring: boolean): Promise<Stored> {
  const stored: Stored = { kind: "stored", backend: "os_keyring", handle: randomUUID() };
  const kept =
    tryKeyring &&
    (await writeSecret(host, stored, secret)
      .then(() => readSecret(host, stored))
      .catch(() => undefined));
  if (kept && kept.access_token === secret.access_token) return stored;
  const inFile: Stored = { ...stored, backend: "private_file" };
  await writeSecret(host, inFile, secret);
  return inFile;
}
