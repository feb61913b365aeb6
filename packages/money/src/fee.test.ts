import { expect, test } from "vitest";
import { ticketFeeMinor } from "./fee.ts";

const schedule = { ratePpm: 50_000, fixedMinor: 99n, capMinor: 1500n };

test.for([
  [0n, 0n],
  [50n, 49n],
  [200n, 109n],
  [210n, 110n],
  [2000n, 199n],
  [28_009n, 1499n],
  [28_020n, 1500n],
  [10n ** 12n, 1500n],
] as const)("a ticket of %i pays %i", ([priceMinor, feeMinor]) => {
  expect(ticketFeeMinor(priceMinor, schedule)).toBe(feeMinor);
});
