import { expect, test } from "vitest";
import { proratedAddOnMinor } from "./add-on.ts";

test.for([
  [1000n, 2, 10, 667n],
  [1n, 1, 0.001, 1n],
  [1000n, 1, 45, 1000n],
  [999_999_999_999n, 100_000, 29, 96_666_666_666_570_000n],
] as const)(
  "%i times %i with %d of 30 seconds left costs %i",
  ([priceMinor, quantity, remainingSeconds, costMinor]) => {
    expect(proratedAddOnMinor(priceMinor, quantity, { remainingSeconds, periodSeconds: 30 })).toBe(costMinor);
  },
);
