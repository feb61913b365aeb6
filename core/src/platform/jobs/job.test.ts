import { minute } from "@harness/core.ts";
import { test, times } from "@harness/shop.ts";
import { expect } from "vitest";
import { runIfDue, type Job } from "./job.ts";

test("of many cores one runs a job in each interval, and a failed run is not a success", async ({ shop }) => {
  const seen: (Date | null)[] = [];
  const job: Job = {
    name: "counted",
    everySeconds: minute,
    async run({ lastSuccessAt }) {
      if (seen.push(lastSuccessAt) === 2) throw new Error("second run");
    },
  };
  const everyCore = () => Promise.allSettled(times(5, () => runIfDue(shop.core(), job)));

  for (const _ of times(3, String)) {
    await everyCore();
    shop.clock.advance(minute);
  }

  expect(seen).toEqual([null, expect.any(Date), seen[1]]);
});
