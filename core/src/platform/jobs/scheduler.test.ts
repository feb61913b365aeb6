import { test } from "@harness/shop.ts";
import { expect } from "vitest";
import { pauseAfter, startScheduler } from "./scheduler.ts";

test("an idle core looks for work ever less often, down to once in ten seconds", () => {
  const pauses = [0];
  for (let looks = 0; looks < 8; looks++) pauses.push(pauseAfter(pauses.at(-1) ?? 0));

  expect(pauses).toEqual([0, 0.2, 0.4, 0.8, 1.6, 3.2, 6.4, 10, 10]);
});

test("a job with nothing due is not run, and still counts as keeping up", async ({ shop }) => {
  const runs: string[] = [];
  const jobs = shop.core().jobs.flatMap((job) => (job.due ? { ...job, run: async () => runs.push(job.name) } : []));
  await shop.order({ expires_in_seconds: 600 });
  shop.clock.advance(600);

  const stop = startScheduler(shop.core(), jobs);
  await expect.poll(() => shop.database.count("job_runs WHERE last_success_at IS NOT NULL")).toBe(jobs.length);
  await stop();

  expect(new Set(runs)).toEqual(new Set(["expire_orders"]));
});
