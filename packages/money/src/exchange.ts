import { currencyExponent } from "./currency.ts";
import { money, type Money } from "./money.ts";
import { shareHalfUp } from "./rate.ts";

/**
 * Converts at a decimal rate for major units. A half goes away from zero.
 *
 * @example exchange(money(1000n, "JPY"), "0.0061", "EUR") // 6.10 EUR
 */
export function exchange({ amountMinor, currency }: Money, rate: string, into: string): Money {
  const [whole = "", fraction = ""] = rate.split(".");
  const numerator = BigInt(whole + fraction) * 10n ** BigInt(currencyExponent(into));
  const denominator = 10n ** BigInt(fraction.length + currencyExponent(currency));
  const sign = amountMinor < 0n ? -1n : 1n;
  return money(sign * shareHalfUp(sign * amountMinor, numerator, denominator), into);
}
