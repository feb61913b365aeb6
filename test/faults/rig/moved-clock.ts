/** Loaded before `moneyspine serve`. It keeps that core's clock, and the pauses between its jobs, on the test's time. */
import { readFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";

const now = () => Date.now() + 1000 * Number(readFileSync(String(process.env.SECONDS_AHEAD_FILE), "utf8"));
const pause = timers.setTimeout;

globalThis.Date = new Proxy(Date, {
  construct: (RealDate, given: unknown[]) => Reflect.construct(RealDate, given.length > 0 ? given : [now()]) as Date,
});
Object.assign(timers, {
  async setTimeout(milliseconds: number, _: undefined, options?: { signal?: AbortSignal }) {
    const until = now() + milliseconds;
    while (now() < until) await pause(Math.min(milliseconds, 100), undefined, options);
  },
});
syncBuiltinESMExports();
