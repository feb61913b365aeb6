import { expect, test } from "vitest";
import { readDecimal } from "./decimal.ts";

test.for([
  ["1599.99", "EUR", 159_999n],
  ["1.599,99", "EUR", 159_999n],
  ["1,599.99", "EUR", 159_999n],
  ["1\u00a0599,99 €", "EUR", 159_999n],
  ["29,9", "EUR", 2990n],
  ["30", "EUR", 3000n],
  ["90071992547.41", "USD", 9_007_199_254_741n],
  ["1,500", "JPY", 1500n],
  ["1,550", "JPY", 1550n],
  ["500.00", "JPY", 500n],
  ["1.599", "EUR", undefined],
  ["1,500", "EUR", undefined],
  ["1.500", "KWD", undefined],
  ["0.005", "EUR", undefined],
  ["-5", "EUR", undefined],
  ["1e3", "EUR", undefined],
  ["", "EUR", undefined],
] as const)("%s in %s reads as %s", ([written, currency, amountMinor]) => {
  expect(readDecimal(written, currency)?.amountMinor).toBe(amountMinor);
});
