import { currencyExponent } from "./currency.ts";
import { money, type Money } from "./money.ts";

/** No amount is this long, and the search for a trailing currency takes quadratic time over a run of spaces. */
const maxWrittenLength = 100;

/**
 * Reads an amount in major units as people write it, with a point or a comma and with or without grouping. It is
 * undefined if the text is no such amount, has fractions of the minor unit, or could mean two things, as "1.599" can.
 *
 * @example readDecimal("1.599,99", "EUR") // 1599.99 EUR
 */
export function readDecimal(written: string, currency: string): Money | undefined {
  if (written.length > maxWrittenLength) return undefined;
  const exponent = currencyExponent(currency);
  const bare = written.replace(new RegExp(`^(\\p{Sc}|${currency})\\s*|\\s*(\\p{Sc}|${currency})$`, "iu"), "");
  const readings = new Set<bigint>();
  for (const [point, grouping] of [
    ["\\.", ","],
    [",", "."],
  ]) {
    const [, whole, fraction = ""] =
      bare.match(new RegExp(`^(\\d{1,12}|[1-9]\\d{0,2}(?:[${grouping}'’\\s]\\d{3}){1,3})(?:${point}(\\d{1,12}))?$`)) ??
      [];
    if (whole === undefined) continue;
    // A third decimal in a currency that has two is a price per unit, or a thousand.
    if (/[^0]/.test(fraction.slice(exponent))) {
      if (exponent > 0) return undefined;
      continue;
    }
    readings.add(BigInt(whole.replaceAll(/\D/g, "") + fraction.slice(0, exponent).padEnd(exponent, "0")));
  }
  const [amountMinor] = readings;
  return amountMinor !== undefined && readings.size === 1 ? money(amountMinor, currency) : undefined;
}
