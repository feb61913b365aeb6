import { expect, test } from "vitest";
import { rateLimit } from "./rate-limit.ts";

test("each key has its own allowance, which returns with the next minute", async () => {
  let now = 0;
  const limiter = rateLimit(2, () => now);
  const ask = async (key: string) => (await limiter.limit({ key })).success;

  expect([await ask("a"), await ask("a"), await ask("a"), await ask("b")]).toEqual([true, true, false, true]);
  now = 59_999;
  expect(await ask("a")).toBe(false);
  now = 60_000;
  expect(await ask("a")).toBe(true);
});

test("no more than 100,000 keys are remembered", async () => {
  const limiter = rateLimit(1, () => 0);
  for (let key = 0; key < 100_000; key++) await limiter.limit({ key: String(key) });

  expect(await limiter.limit({ key: "0" })).toEqual({ success: true });
});
