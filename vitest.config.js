import { defineConfig } from "vitest/config";

const common = { globalSetup: "src/testing/build.ts", setupFiles: "src/testing/setup.ts", maxWorkers: "100%" };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...common,
          name: "unit",
          include: ["src/**/*.test.ts"],
          exclude: ["**/*.live.test.ts", "**/*.shared.test.ts"],
          testTimeout: 60_000,
          hookTimeout: 60_000,
          isolate: false,
        },
      },
      { test: { ...common, name: "shared", include: ["src/**/*.shared.test.ts"], testTimeout: 600_000 } },
      { test: { ...common, name: "live", include: ["src/**/*.live.test.ts"], testTimeout: 1_200_000 } },
    ],
  },
});
