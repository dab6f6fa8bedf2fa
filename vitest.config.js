import { defineConfig } from "vitest/config";

const shared = { globalSetup: "src/testing/build.ts", setupFiles: "src/testing/setup.ts" };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...shared,
          name: "unit",
          include: ["src/**/*.test.ts"],
          exclude: ["**/*.live.test.ts"],
          testTimeout: 60_000,
          hookTimeout: 60_000,
          isolate: false,
        },
      },
      { test: { ...shared, name: "live", include: ["src/**/*.live.test.ts"], testTimeout: 1_200_000 } },
    ],
  },
});
