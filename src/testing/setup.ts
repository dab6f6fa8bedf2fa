import fc from "fast-check";

// FUZZ_SECONDS turns every property test into a fuzzer with a new seed.
const seconds = Number(process.env.FUZZ_SECONDS);
fc.configureGlobal(seconds ? { numRuns: 1e9, interruptAfterTimeLimit: seconds * 1000 } : { seed: 20270102 });
