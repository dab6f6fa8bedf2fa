import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { canonical } from "../core/canonical.ts";
import { isJsonObject } from "../core/json.ts";
import { parseJson } from "../core/parse-json.ts";
import { DIFF, INJECTION, OVERRUN, reviewer } from "../review/testing/changes.ts";
import { startModel } from "../testing/model-server.ts";
import { runCli, tempDir, testRuntime } from "../testing/nexus.ts";
import { objectRef } from "../world/world.ts";
import { openSigner } from "./signing-key.ts";

const HOLD = {
  async council(nexus) {
    const model = await startModel(({ model }) => ({
      rationale: "So.",
      quotes: ["at six", "at ten"],
      choice: model === "cyd" ? "B" : "A",
    }));
    const documents = [{ name: "a.txt", text: "The ferry leaves at six." }];
    await nexus.call("council.ask", {
      question: "When?",
      options: ["six", "ten"],
      documents,
      seats: model.seats("ann", "bob", "cyd"),
    });
  },
  async review(nexus) {
    const model = await startModel(reviewer({ ann: [OVERRUN], bob: [INJECTION] }));
    await nexus.call("review.run", { diff: DIFF, seats: model.seats("ann", "bob", "cyd") });
  },
};

async function exported(kind) {
  const nexus = testRuntime();
  await HOLD[kind](nexus);
  const text = canonical((await nexus.call("receipt.export", {})).file);
  return {
    copy: () => parseJson(text),
    verify: (file, key = undefined) => nexus.call("receipt.verify_file", { file, key }),
  };
}

const pathsIn = (value, path = []) =>
  isJsonObject(value) || Array.isArray(value)
    ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])])
    : [];

function edit(file, path, change) {
  const parent = path.slice(0, -1).reduce((value, key) => value[key], file);
  const key = path.at(-1);
  const value = change(parent[key]);
  if (value !== undefined) parent[key] = value;
  else if (Array.isArray(parent)) parent.splice(key, 1);
  else delete parent[key];
  return file;
}

function nudged(value) {
  if (typeof value === "string") return `${value.slice(0, -1)}${value.endsWith("0") ? "1" : "0"}`;
  if (Array.isArray(value)) return [...value, value[0] ?? 0];
  return isJsonObject(value) ? { ...value, extra: 1 } : Number(value) + 1;
}

/** A top-level field is named, and so is the place or the ref of an object. */
function expectNamed({ status, problems, record }, [field, index], original) {
  expect({ status, record }).toEqual({ status: "failed", record: null });
  const names = index === undefined ? [field] : [`objects.${index}`, original.objects[index].object_id, "receipt_ref"];
  expect(problems.join(" ")).toMatch(new RegExp(names.join("|")));
}

test.each(["council", "review"])(
  "changing or removing any one field of an exported %s fails, and names the part",
  async (kind) => {
    const { copy, verify } = await exported(kind);
    const original = copy();
    const paths = pathsIn(original);
    expect((await verify(original)).status).toBe("verified");
    expect(paths.length).toBeGreaterThan(150);
    for (const path of paths) {
      for (const change of [nudged, () => undefined])
        expectNamed(await verify(edit(copy(), path, change)), path, original);
    }
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...paths), fc.jsonValue(), async (path, value) => {
        const file = edit(copy(), path, () => value);
        fc.pre(canonical(file) !== canonical(original));
        expectNamed(await verify(file), path, original);
      }),
    );
  },
);

/** What someone with a key of their own can do: change the record, and then mend every hash and the signature. */
function forged(file, change) {
  const [receipt] = file.objects;
  const record = file.objects.find(({ object_id }) => object_id === receipt.payload.result_ref);
  change(record.payload);
  receipt.payload.result_ref = record.object_id = objectRef(record);
  const signer = openSigner(tempDir());
  receipt.object_id = objectRef(receipt);
  const head = {
    format: file.format,
    receipt_ref: receipt.object_id,
    public_key: signer.publicKey,
  };
  return { ...file, ...head, signature: signer.sign(canonical(head)) };
}

test.each([
  ["council", "tally", ({ result }) => Object.assign(result, { answer: "ten" })],
  ["council", "quotes", ({ result }) => Object.assign(result.citations[1], { verified: true })],
  ["council", "ballot commitments", ({ revealed_ballots }) => Object.assign(revealed_ballots[0], { rationale: "No." })],
  ["council", "malformed", (session) => Object.assign(session, { roster: 1 })],
  ["review", "findings", ({ result }) => result.findings.pop()],
  ["review", "ballot commitments", ({ parts }) => parts[0].listings[0].reports.pop()],
  ["review", "ballots", ({ parts }) => parts[0].ballots.push(parts[0].ballots[0])],
])("a %s that was changed, hashed and signed anew fails on its %s", async (kind, part, change) => {
  const { copy, verify } = await exported(kind);
  expect((await verify(forged(copy(), () => {}))).status).toBe("verified");
  expect((await verify(forged(copy(), change))).problems.join()).toContain(part);
});

test("a file verifies on a machine with no store, shows its key, and fails under another pinned key", async () => {
  const [home, elsewhere, cwd] = [tempDir(), tempDir(), tempDir()];
  await HOLD.council(testRuntime({ home }));
  const [fingerprint] = /sha256:\w+/.exec((await runCli(["export", "last", "--out", "r.json"], { home, cwd })).stdout);
  const text = readFileSync(join(cwd, "r.json"), "utf8");
  const keyFile = join(home, "auth/signing-key.pem");
  expect(statSync(keyFile).mode & 0o777).toBe(0o600);
  expect(text).not.toContain(readFileSync(keyFile, "utf8").split("\n")[1]);
  expect(text).not.toContain("127.0.0.1");
  expect((await testRuntime({ home }).call("receipt.key", {})).fingerprint).toBe(fingerprint);

  writeFileSync(join(cwd, "r.json"), `\ufeff${text.replaceAll("\n", "\r\n")}`);
  writeFileSync(join(cwd, "cut.json"), text.slice(0, 900));
  const there = (...args) => runCli(args, { home: elsewhere, cwd });
  const [plain, pinned, other, cut, shown] = await Promise.all([
    there("verify", "r.json"),
    there("verify", "r.json", "--key", fingerprint),
    there("verify", "r.json", "--key", "0".repeat(64)),
    there("verify", "cut.json"),
    there("show", "r.json"),
  ]);
  expect([plain, pinned, other, cut, shown].map(({ code }) => code)).toEqual([0, 0, 1, 2, 0]);
  expect(plain.stdout).toContain(fingerprint);
  expect(other.stdout).toContain("the pinned key");
  expect(shown.stdout).toContain("✓ a.txt:1");
  expect(readdirSync(elsewhere)).toEqual([]);
});

test.each(["council", "review"])("the %s that version 0.1 exported still verifies", async (kind) => {
  const file = parseJson(readFileSync(`examples/receipts/${kind}.receipt`, "utf8"));
  expect(await testRuntime().call("receipt.verify_file", { file })).toMatchObject({ status: "verified", problems: [] });
});

test.each([
  ["auth", 0o755, "chmod 700"],
  ["auth/signing-key.pem", 0o644, "chmod 600"],
])("nothing is signed while %s is open to other users", async (name, mode, remedy) => {
  const nexus = testRuntime();
  await nexus.call("receipt.key", {});
  chmodSync(join(nexus.roots.home, name), mode);
  await expect(nexus.call("receipt.key", {})).rejects.toThrow(remedy);
});
