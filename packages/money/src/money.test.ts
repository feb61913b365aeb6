import { expect, test } from "vitest";
import { add, CurrencyMismatch, formatMoney, money, subtract, sum } from "./money.ts";

test("amounts of different currencies cannot be combined", () => {
  expect(() => add(money(1n, "EUR"), money(1n, "USD"))).toThrow(CurrencyMismatch);
  expect(() => subtract(money(1n, "EUR"), money(1n, "USD"))).toThrow(CurrencyMismatch);
  expect(() => sum([money(1n, "USD")], "EUR")).toThrow(CurrencyMismatch);
});

test("an amount is a bigint beside an upper-case currency", () => {
  expect(() => money(10.5 as unknown as bigint, "EUR")).toThrow("bigint");
  expect(() => money(1n, "eur")).toThrow("upper-case");
});

test.for([
  [1999n, "EUR", "19.99 EUR"],
  [-5n, "EUR", "-0.05 EUR"],
  [500n, "JPY", "500 JPY"],
  [1000n, "ISK", "1000 ISK"],
  [1230n, "KWD", "1.230 KWD"],
  [9007199254740993n, "USD", "90071992547409.93 USD"],
] as const)("%s %s is written %s", ([amountMinor, currency, written]) => {
  expect(formatMoney(money(amountMinor, currency))).toBe(written);
});
