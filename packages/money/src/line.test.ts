import * as fc from "fast-check";
import { expect, test } from "vitest";
import { lineSubtotalMinor, splitLine, type LineTerms } from "./line.ts";
import { money } from "./money.ts";

const terms = (changes: Partial<LineTerms>): LineTerms => ({
  unitPrice: money(11_900n, "EUR"),
  quantity: 1,
  discountMinor: 0n,
  tax: { ratePpm: 190_000, inclusive: true, liable: "platform" },
  commissionPpm: 100_000,
  ...changes,
});

test("tax comes out first, and commission is cut from the rest", () => {
  expect(splitLine(terms({}))).toMatchObject({ taxLegMinor: 1900n, sellerLegMinor: 9000n, platformLegMinor: 1000n });
});

test("tax that the seller is liable for stays in their share", () => {
  const line = splitLine(terms({ tax: { ratePpm: 190_000, inclusive: true, liable: "seller" } }));
  expect(line).toMatchObject({ taxMinor: 1900n, taxLegMinor: 0n, sellerLegMinor: 10_900n, platformLegMinor: 1000n });
});

test("exclusive tax is added once for the line, not for each unit", () => {
  const tax = { ratePpm: 88_750, inclusive: false, liable: "platform" } as const;
  const line = splitLine(terms({ unitPrice: money(5n, "USD"), quantity: 100, tax }));
  expect(line).toMatchObject({ subtotalMinor: 544n, taxMinor: 44n });
});

test("any line's legs add up to what the buyer pays, and a discount costs the seller nothing beyond the tax that it saves", async () => {
  const ppm = fc.integer({ min: 0, max: 1_000_000 });
  const anyTerms = fc.record({
    unitPrice: fc.bigInt(0n, 10n ** 12n).map((amountMinor) => money(amountMinor, "EUR")),
    quantity: fc.integer({ min: 1, max: 1000 }),
    discountMinor: fc.constant(0n),
    tax: fc.record({ ratePpm: ppm, inclusive: fc.boolean(), liable: fc.constantFrom("platform", "seller") }),
    commissionPpm: ppm,
  });
  const addsUp = (full: LineTerms, percentOff: bigint) => {
    const line = splitLine({ ...full, discountMinor: (lineSubtotalMinor(full) * percentOff) / 100n });
    const { taxLegMinor: tax, sellerLegMinor: seller, platformLegMinor: platform, promotionLegMinor: promotion } = line;
    expect(tax + seller + platform - promotion).toBe(line.subtotalMinor - line.discountMinor);
    expect([tax, seller, platform, promotion].filter((leg) => leg < 0n)).toEqual([]);
    const undiscounted = splitLine(full);
    const taxSaved = full.tax.liable === "seller" ? undiscounted.taxMinor - line.taxMinor : 0n;
    expect(seller).toBe(undiscounted.sellerLegMinor - taxSaved);
    expect(promotion).toBeLessThanOrEqual(line.discountMinor);
  };
  await fc.assert(fc.property(anyTerms, fc.bigInt(0n, 100n), addsUp), { seed: 2, numRuns: 2000 });
});
