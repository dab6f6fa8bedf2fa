import { describe, expect, test } from "vitest";
import { openHost } from "../core/host.ts";
import { resolveRoots } from "../core/roots.ts";
import { tempDir, testRuntime } from "../testing/nexus.ts";
import { openSeat } from "./open-seat.ts";
import { membersNamed } from "./seat-names.ts";
import { ask } from "./testing/rig.ts";

const seats = process.env.NEXUS_LIVE_SEATS?.split(/\s+/).filter((seat) => seat.startsWith("ollama:")) ?? [];

test("an Ollama seat is named", () => {
  expect(seats, "Set NEXUS_LIVE_SEATS=ollama:MODEL.").not.toEqual([]);
});

describe.each(seats)("%s", (name) => {
  test("doctor finds it, and hears from it", async () => {
    const { checks } = await testRuntime().call("seats.check", { seats: [name], ask: true });
    expect(checks.at(-1)).toMatchObject({ level: "ok", detail: expect.stringMatching(/^answers, local, takes/) });
  });

  test("a prompt of far more tokens than its length suggests is read whole or refused, never cut", async () => {
    const settings = { roots: resolveRoots({ home: tempDir() }, {}), env: {}, inMemory: true, ambientKeys: false };
    const seat = openSeat(openHost(settings, []), membersNamed(name, { max_output_tokens: 1 })[0]);
    const digits = 5000;
    const messages = [{ role: "user", content: "7 ".repeat(digits) }];
    const { usage, reason } = await ask(seat, { messages }).catch((error) => error);
    expect(reason === "overflow" || usage.input_tokens > digits).toBe(true);
  });
});
