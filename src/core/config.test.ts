import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tempDir, testRuntime } from "../testing/nexus.ts";

const askWith = (config) =>
  testRuntime({ home: tempDir({ "config.toml": config }) }).call("council.ask", { question: "Why?" });

test("a config saved with a BOM and CRLF is read like any other", async () => {
  const { roster } = await askWith('\ufeffdefault_council = "a"\r\n\r\n[councils.a]\r\nseats = ["mock:x"]\r\n');
  expect(roster[0].model_id).toBe("mock:x");
});

test.each([
  ['default-council = "a"', /no setting "default-council".*default_council/],
  ['[Councils.a]\nseats = ["mock"]', /no setting "Councils"/],
  ["\ndefault_council = “a”", /line 2.*straight/],
])("%j is refused with its cause", async (config, message) => {
  await expect(askWith(config)).rejects.toThrow(message);
});

test("no config and no seat name gives an unexpected failure", async () => {
  const nexus = testRuntime({ inMemory: true });
  const lines = fc.constantFrom(
    "[councils.a]",
    "[seats.mock]",
    "[world]",
    "[tools]",
    'seats = ["mock"]',
    "seats = 1",
    "__proto__ = 1",
    'default_council = "a"',
    'default_council = "constructor"',
    "vote_weight = 2",
    "profile = 1979-05-27",
  );
  const name = fc.array(
    fc.oneof(
      fc.constantFrom("mock", "offline", "constructor", ":", "@", "http://", "/v1"),
      fc.string({ unit: "binary", maxLength: 3 }),
    ),
    { maxLength: 4 },
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.oneof({ weight: 9, arbitrary: lines }, fc.string()), { maxLength: 4 }),
      fc.array(name, { maxLength: 1 }),
      async (config, seats) => {
        writeFileSync(nexus.roots.config, config.join("\n"));
        const outcome = await nexus
          .call("council.preview", { question: "Why?", seats: seats.map((parts) => parts.join("")) })
          .catch((error) => error);
        expect(outcome.code ?? outcome.status).toMatch(/^(ok|invalid_request|invalid_config)$/);
      },
    ),
    { numRuns: 300 },
  );
});
