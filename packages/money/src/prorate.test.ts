import * as fc from "fast-check";
import { expect, test } from "vitest";
import { splitLine } from "./line.ts";
import { money } from "./money.ts";
import { grossMinor, noShares, prorate, subtractShares, type LineShares } from "./prorate.ts";

const legsOf = (shares: LineShares) => [
  shares.taxLegMinor,
  shares.sellerLegMinor,
  shares.platformLegMinor,
  shares.promotionLegMinor,
];

const lineOf = (priceMinor: bigint, commissionPpm: number, ratePpm: number, discountMinor = 0n) =>
  splitLine({
    unitPrice: money(priceMinor, "EUR"),
    quantity: 1,
    discountMinor,
    commissionPpm,
    tax: { ratePpm, inclusive: true, liable: "platform" },
  });

test("the platform fronts the odd cent, and gets it back", () => {
  const line = { ...noShares, taxMinor: 5n, taxLegMinor: 5n, sellerLegMinor: 95n };
  expect(legsOf(prorate(line, 50n))).toEqual([3n, 47n, 0n, 0n]);
  expect(legsOf(subtractShares(prorate(line, 100n), prorate(line, 50n)))).toEqual([2n, 48n, 0n, 0n]);
  expect([33n, 66n, 100n].map((soFar) => legsOf(prorate(line, soFar)))).toEqual([
    [2n, 31n, 0n, 0n],
    [3n, 62n, 1n, 0n],
    [5n, 95n, 0n, 0n],
  ]);
});

test("every gross, commission, tax rate and fraction splits to the cent, with each leg rounded its own way", () => {
  const grosses = [1n, 2n, 3n, 7n, 99n, 100n, 101n, 1999n, 123_457n, 99_999_999n, 999_999_999_999n];
  const commissions = [0, 1, 25_000, 50_000, 100_000, 333_333, 999_999, 1_000_000];
  const rates = [0, 55_000, 88_750, 190_000, 270_000];
  const fractions = [
    [1n, 100n],
    [1n, 7n],
    [1n, 3n],
    [1n, 2n],
    [2n, 3n],
    [99n, 100n],
    [1n, 1n],
  ] as const;
  const lines = grosses.flatMap((gross) =>
    commissions.flatMap((commission) => rates.map((rate) => lineOf(gross, commission, rate))),
  );

  for (const line of lines) {
    const gross = grossMinor(line);
    for (const [numerator, denominator] of fractions) {
      const refunded = (gross * numerator) / denominator;
      const part = prorate(line, refunded);
      const taxError = 2n * (part.taxLegMinor * gross - line.taxLegMinor * refunded);
      const sellerError = line.sellerLegMinor * refunded - part.sellerLegMinor * gross;
      expect([
        grossMinor(part),
        -gross < taxError && taxError <= gross,
        0n <= sellerError && sellerError < gross,
      ]).toEqual([refunded, true, true]);
      expect(part.platformLegMinor).toBeGreaterThanOrEqual(0n);
    }
    expect(legsOf(prorate(line, gross))).toEqual(legsOf(line));
  }
});

test("however a discounted line is refunded, tax and the seller never give back more than they had", async () => {
  const ppm = fc.integer({ min: 0, max: 1_000_000 });
  const holds = (priceMinor: bigint, commission: number, rate: number, percentOff: bigint, cuts: bigint[]) => {
    const line = lineOf(priceMinor, commission, rate, (priceMinor * percentOff) / 100n);
    let before = noShares;
    for (const perMille of [...cuts.toSorted((left, right) => Number(left - right)), 1000n]) {
      const after = prorate(line, (grossMinor(line) * perMille) / 1000n);
      const step = subtractShares(after, before);
      const left = subtractShares(line, after);
      const neverNegative = [step, left].flatMap((shares) => [
        shares.taxLegMinor,
        shares.sellerLegMinor,
        shares.promotionLegMinor,
      ]);
      expect([...neverNegative, after.platformLegMinor].filter((leg) => leg < 0n)).toEqual([]);
      before = after;
    }
    expect(legsOf(before)).toEqual(legsOf(line));
  };
  await fc.assert(
    fc.property(fc.bigInt(1n, 10n ** 6n), ppm, ppm, fc.bigInt(0n, 100n), fc.array(fc.bigInt(0n, 1000n)), holds),
    { seed: 3, numRuns: 1000 },
  );
});
