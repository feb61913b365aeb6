import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@harness": fileURLToPath(new URL("test/harness", import.meta.url)) } },
  test: {
    include: ["{core,packages,workers,test}/**/*.test.ts"],
    globalSetup: "test/harness/global-setup.ts",
    // Every test makes its own database, core and Stripe. Sharing modules lets a process keep one workerd.
    isolate: false,
    maxWorkers: 3,
    // Only there to end a hang. No test passes or fails on speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 25 } },
  },
});
