/** Loaded before `moneyspine serve`. It keeps that core's clock, and the pauses between its jobs, on the test's time. */
import { readFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";
import { systemClock } from "@moneyspine/core";

const now = () => Date.now() + 1000 * Number(readFileSync(String(process.env.SECONDS_AHEAD_FILE), "utf8"));
const pause = timers.setTimeout;

systemClock.now = () => new Date(now());
Object.assign(timers, {
  async setTimeout(milliseconds: number, _: undefined, options?: { signal?: AbortSignal }) {
    const until = now() + milliseconds;
    while (now() < until) await pause(Math.min(milliseconds, 100), undefined, options);
  },
});
syncBuiltinESMExports();
