import {
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  hash,
  type KeyObject,
  randomUUID,
  sign,
  verify,
} from "node:crypto";
import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkPrivate } from "../auth/private-files.ts";
import { errorCode, NexusError } from "../core/errors.ts";

const KEY_FILE = "signing-key.pem";

export const fingerprintOf = (publicKey: string): string => `sha256:${hash("sha256", Buffer.from(publicKey, "hex"))}`;

/** Linked into place whole, so that two first exports at once end up with one key. */
function createKey(authRoot: string): void {
  mkdirSync(authRoot, { recursive: true, mode: 0o700 });
  const draft = join(authRoot, `${KEY_FILE}.${randomUUID()}`);
  const pem = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" });
  try {
    writeFileSync(draft, pem, { mode: 0o600, flush: true });
    linkSync(draft, join(authRoot, KEY_FILE));
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

function privateKeyIn(pem: Buffer): KeyObject {
  try {
    const key = createPrivateKey(pem);
    if (key.asymmetricKeyType === "ed25519") return key;
  } catch {
    // Reported below, in words that hold nothing of the file.
  }
  throw new NexusError(
    "signing_key_damaged",
    `${KEY_FILE} in the auth root is not an Ed25519 key. Restore it, or move it aside to get a new one.`,
  );
}

/** This installation's key, made on first use. Keys and signatures are in hex. */
export function openSigner(authRoot: string): { publicKey: string; sign(message: string): string } {
  checkPrivate(authRoot, "700");
  if (!checkPrivate(join(authRoot, KEY_FILE), "600")) createKey(authRoot);
  const key = privateKeyIn(readFileSync(join(authRoot, KEY_FILE)));
  return {
    publicKey: Buffer.from(createPublicKey(key).export({ format: "jwk" }).x ?? "", "base64url").toString("hex"),
    sign: (message) => sign(null, Buffer.from(message), key).toString("hex"),
  };
}

export function isSignedBy(publicKey: string, message: string, signature: string): boolean {
  const key = { kty: "OKP", crv: "Ed25519", x: Buffer.from(publicKey, "hex").toString("base64url") };
  return verify(null, Buffer.from(message), { key, format: "jwk" }, Buffer.from(signature, "hex"));
}
