import { currencyExponent, formatMoney, money, shareHalfUp, type Money } from "@moneyspine/money";

/** The only place where Stripe's units and its lower-case currencies meet ours. */

/** Where Stripe's decimals differ from ISO 4217's. */
const stripeExponents: Readonly<Record<string, number>> = { ISK: 2, UGX: 2, MGA: 0 };

/** In Stripe's units. Stripe applies the minimum of the account's own currency, and has the last word. */
const minimums: Readonly<Record<string, number>> = {
  ...Object.fromEntries(
    ["USD", "EUR", "CHF", "CAD", "AUD", "NZD", "SGD", "BRL", "INR", "JPY"].map((code) => [code, 50]),
  ),
  GBP: 30,
  DKK: 250,
  SEK: 300,
  NOK: 300,
  PLN: 200,
  RON: 200,
  HKD: 400,
  MXN: 1000,
  CZK: 1500,
  HUF: 17_500,
};
const maximum = 99_999_999;

const ourScale = (currency: string) => 10n ** BigInt(currencyExponent(currency));
const stripeScale = (currency: string) => 10n ** BigInt(stripeExponents[currency] ?? currencyExponent(currency));

/** The smallest amount, in our minor units, by which two charges can differ. */
export function stepMinor(currency: string): bigint {
  if (currencyExponent(currency) === 3) return 10n;
  return ourScale(currency) > stripeScale(currency) ? ourScale(currency) / stripeScale(currency) : 1n;
}

export function isExactAtStripe({ amountMinor, currency }: Money): boolean {
  return amountMinor % stepMinor(currency) === 0n;
}

/** @example roundDownToStep(money(1239n, "KWD")) // 1230n */
export const roundDownToStep = ({ amountMinor, currency }: Money) => amountMinor - (amountMinor % stepMinor(currency));

/** @example roundUpToStep(money(1231n, "KWD")) // 1240n */
export const roundUpToStep = ({ amountMinor, currency }: Money) =>
  roundDownToStep(money(amountMinor + stepMinor(currency) - 1n, currency));

/** @example toStripe(money(1000n, "ISK")) // { amount: 100000, currency: "isk" } */
export function toStripe(amount: Money): { amount: number; currency: string } {
  const { amountMinor, currency } = amount;
  const units = Number((amountMinor * stripeScale(currency)) / ourScale(currency));
  if (!isExactAtStripe(amount) || !Number.isSafeInteger(units)) {
    throw new RangeError(`Stripe cannot express ${formatMoney(amount)}`);
  }
  return { amount: units, currency: currency.toLowerCase() };
}

/** @example fromStripe(100000, "isk") // 1000 ISK */
export function fromStripe(units: number, stripeCurrency: string): Money {
  const currency = stripeCurrency.toUpperCase();
  const scaled = BigInt(units) * ourScale(currency);
  if (scaled % stripeScale(currency) !== 0n)
    throw new RangeError(`${units} is not a whole amount of ${currency} at Stripe`);
  return money(scaled / stripeScale(currency), currency);
}

export function whyNotChargeable(amount: Money): string | null {
  const { currency } = amount;
  const total = `come to ${formatMoney(amount)}`;
  if (!isExactAtStripe(amount)) {
    return `${total}, and Stripe charges only multiples of ${formatMoney(money(stepMinor(currency), currency))}`;
  }
  const units = toStripe(amount).amount;
  const minimum = minimums[currency] ?? 1;
  if (units < minimum) return `${total}, below Stripe's minimum of ${formatMoney(fromStripe(minimum, currency))}`;
  return units > maximum ? `${total}, above Stripe's maximum` : null;
}

/** Stripe applies its minimum after converting to the account's currency, at a rate unknown to us. Double covers it. */
export function roundUpToChargeable(amount: Money, accountCurrency: string | null): bigint {
  const { amountMinor, currency } = amount;
  const listed = minimums[currency];
  const minimumMinor =
    listed === undefined
      ? stepMinor(currency)
      : fromStripe(listed, currency).amountMinor * (currency === accountCurrency ? 1n : 2n);
  return amountMinor < minimumMinor ? minimumMinor : roundUpToStep(amount);
}

/** For an amount that a bank chose, which need not be one that Stripe would charge. */
export function nearestFromStripe(units: number, stripeCurrency: string): Money {
  const currency = stripeCurrency.toUpperCase();
  return money(
    BigInt(Math.sign(units)) * shareHalfUp(BigInt(Math.abs(units)), ourScale(currency), stripeScale(currency)),
    currency,
  );
}
