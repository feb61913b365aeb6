import * as fc from "fast-check";
import { expect, test } from "vitest";
import { percentToPpm, ppmToPercent, shareHalfUp } from "./rate.ts";

test("every rate survives being written as a percentage", async () => {
  const roundTrips = (ppm: number) => {
    expect(percentToPpm(ppmToPercent(ppm))).toBe(ppm);
  };
  await fc.assert(fc.property(fc.integer({ min: 0, max: 1_000_000 }), roundTrips), { seed: 1, numRuns: 2000 });
});

test.for(["", "-1", "100.1", "8.87501", "1e1", "19%", "5,5"])("%j is no percentage", (written) => {
  expect(() => percentToPpm(written)).toThrow(RangeError);
});

test("a half goes up, and less than a half goes down", () => {
  expect([shareHalfUp(5n, 1n, 2n), shareHalfUp(149n, 1n, 100n), shareHalfUp(150n, 1n, 100n)]).toEqual([3n, 1n, 2n]);
});
