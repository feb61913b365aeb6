import { fileURLToPath } from "node:url";
import { defaultExclude, defineConfig } from "vitest/config";

/** `npm run test:slow` runs these, and `npm test` all others, which keeps it under ten minutes on a slow machine. */
const slow = [
  "test/e2e/{console,demo-shop,deployment,dev,import,package,public-port,walkthrough}.test.ts",
  "test/{faults,fuzz}/*.test.ts",
  "test/first-day/reads.test.ts",
  "test/simulation/simulate.test.ts",
];

export default defineConfig(({ mode }) => ({
  resolve: { alias: { "@harness": fileURLToPath(new URL("test/harness", import.meta.url)) } },
  test: {
    include: mode === "slow" ? slow : ["{core,packages,workers,test}/**/*.test.ts"],
    exclude: mode === "slow" ? defaultExclude : [...defaultExclude, ...slow],
    globalSetup: "test/harness/global-setup.ts",
    // Every test makes its own database, core and Stripe. Sharing modules lets a process keep one workerd.
    isolate: false,
    maxWorkers: 3,
    // Only there to end a hang. No test passes or fails on speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 25 } },
  },
}));
