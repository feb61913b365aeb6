import * as fc from "fast-check";
import { expect, test } from "vitest";
import { allocate, sumOver, takeInOrder, totalOf, type Part } from "./allocate.ts";

const amounts = (parts: Part<bigint>[]) => parts.map((part) => part.amountMinor);
const itself = (weight: bigint) => weight;

test("the odd cents go to the largest remainders, and ties to the earliest", () => {
  expect(amounts(allocate(100n, [1n, 1n, 1n], itself))).toEqual([34n, 33n, 33n]);
  expect(amounts(allocate(10n, [14n, 0n, 27n, 59n], itself))).toEqual([1n, 0n, 3n, 6n]);
});

test("parts add up to the amount, and none passes its weight", async () => {
  const holds = (weights: bigint[], percent: bigint) => {
    const amountMinor = (sumOver(weights, itself) * percent) / 100n;
    const parts = allocate(amountMinor, weights, itself);
    expect([totalOf(parts), parts.filter((part) => part.amountMinor > part.item)]).toEqual([amountMinor, []]);
  };
  await fc.assert(fc.property(fc.array(fc.bigInt(0n, 10n ** 12n)), fc.bigInt(0n, 100n), holds), {
    seed: 4,
    numRuns: 1000,
  });
});

test("taking in order skips what is empty and stops at the amount", () => {
  expect(amounts(takeInOrder(5n, [3n, 0n, 4n, 9n], itself))).toEqual([3n, 2n]);
  expect(amounts(takeInOrder(5n, [1n], itself))).toEqual([1n]);
});
