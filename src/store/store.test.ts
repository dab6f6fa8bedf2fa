import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { startRpc, tempDir, testRuntime } from "../testing/nexus.ts";
import { Chain } from "./chain.ts";
import { lockProbe, tryLock, withLock } from "./lock.ts";
import { Store } from "./store.ts";

function open(path = undefined) {
  const store = new Store(path, { prefix: "thing", damageCode: "thing_damaged" });
  onTestFinished(() => store.close());
  return store;
}

const put = (store, payload) => store.write(() => store.put("link", { payload }));
const chain = new Chain({ name: "test", types: ["link"], previous: "previous", brokenCode: "forked" });
const create = (text) => ({ operation: "world.create", object_type: "note", payload: { text } });

test("30 kills during writes lose no acknowledged object, and the store always reopens", async () => {
  const home = tempDir();
  const acknowledged = [];
  async function runUntilKilled(run) {
    const rpc = startRpc({ home });
    for (let count = 0; ; count += 1) {
      const response = await rpc.send(create(`${run} ${count} ${"x".repeat((count % 5) * 3000)}`));
      if (!response) return rpc.closed;
      acknowledged.push(response.object.object_id);
      if (count === 0) setTimeout(() => rpc.child.kill("SIGKILL"), run % 15);
    }
  }
  // Two at a time, so that a kill also meets another writer.
  for (let run = 0; run < 30; run += 2) await Promise.all([runUntilKilled(run), runUntilKilled(run + 1)]);
  const nexus = testRuntime({ home });
  expect(acknowledged.length).toBeGreaterThanOrEqual(30);
  for (const object_ref of acknowledged) await nexus.call("world.inspect", { object_ref });
  expect((await nexus.call("world.continuity.scrub", {})).scrub.status).toBe("healthy");
});

test("eight processes create one home and append to one chain at once", async () => {
  const home = join(tempDir(), "new");
  const writer = async (_, id) => {
    const rpc = startRpc({ home });
    const sequences = [];
    for (let count = 0; count < 10; count += 1)
      sequences.push(
        (await rpc.send({ operation: "wall.post", author_id: `p${id}`, text: "hi" })).post.payload.sequence,
      );
    return sequences;
  };
  const sequences = (await Promise.all(Array.from({ length: 8 }, writer))).flat();
  expect(sequences.sort((a, b) => a - b)).toEqual(Array.from({ length: 80 }, (_, at) => at + 1));
  expect(statSync(join(home, "world")).mode & 0o777).toBe(0o700);
  expect(statSync(join(home, "world/world.sqlite")).mode & 0o777).toBe(0o600);
});

test("a store of a newer format is refused and left as it is", () => {
  const path = join(tempDir(), "store.sqlite");
  open(path).db.exec("PRAGMA user_version = 2; PRAGMA wal_checkpoint(TRUNCATE)");
  const before = readFileSync(path);
  expect(() => open(path)).toThrow(/has format 2.*Upgrade NEXUS/);
  expect(readFileSync(path).equals(before)).toBe(true);
});

test("a damaged row fails only its own read, and storing it again mends the row and its indexes", () => {
  const store = open();
  const first = put(store, { previous: null });
  const second = put(store, { previous: first });
  store.db.run("UPDATE entries SET body = '{}' WHERE seq = 1");
  expect(() => store.find(first)).toThrow(`${first} is damaged`);
  expect(store.find(second).seq).toBe(2);
  expect(() => chain.head(store)).toThrow(/forks or breaks/);
  put(store, { previous: null });
  expect(chain.head(store)).toEqual({ ref: second, length: 2 });
});

test("a forked chain names the entry at which it forks", () => {
  const store = open();
  const first = put(store, { previous: null });
  put(store, { previous: first, side: "left" });
  chain.verify(store);
  const fork = put(store, { previous: first, side: "right" });
  expect(() => chain.head(store)).toThrow(fork);
  expect(() => chain.verify(store)).toThrow(fork);
});

test("a write that fails leaves neither entries nor index rows", () => {
  const store = open();
  const failing = () => {
    store.put("link", { payload: { previous: null } });
    throw new Error("no");
  };
  expect(() => store.write(failing, [chain])).toThrow("no");
  const first = put(store, { previous: null, other: true });
  expect(chain.head(store)).toEqual({ ref: first, length: 1 });
});

test("a lock has one holder, and is free as soon as it is released", async () => {
  const path = join(tempDir(), "lock.sqlite");
  const release = tryLock(path);
  const probe = lockProbe(path);
  expect([tryLock(path), probe.isHeld()]).toEqual([undefined, true]);
  await expect(withLock(path, AbortSignal.timeout(30), () => {})).rejects.toThrow(/abort/);
  const order = [];
  const waiting = withLock(path, new AbortController().signal, () => order.push("waiter"));
  await sleep(30);
  order.push("holder");
  release();
  await waiting;
  expect(order).toEqual(["holder", "waiter"]);
  expect(probe.isHeld()).toBe(false);
  tryLock(path)();
  probe.close();
});
