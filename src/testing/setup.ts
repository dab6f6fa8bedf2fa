import fc from "fast-check";
import { vi } from "vitest";

// FUZZ_SECONDS turns every property into a fuzzer: a new seed, and as many runs as fit in that time.
vi.mock("fast-check", async (original) => {
  const real = await original();
  const limit = Number(process.env.FUZZ_SECONDS) * 1000;
  if (!limit) return real;
  const fuzzing = { numRuns: 1e9, seed: Date.now(), interruptAfterTimeLimit: limit };
  const assert = (property, options) => real.assert(property, { ...options, ...fuzzing });
  return { ...real, assert, default: { ...real.default, assert } };
});

fc.configureGlobal({ seed: 20270102 });
