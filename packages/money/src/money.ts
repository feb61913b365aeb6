import { currencyExponent } from "./currency.ts";

/** A whole number of ISO 4217 minor units of one currency. */
export interface Money {
  readonly amountMinor: bigint;
  readonly currency: string;
}

export class CurrencyMismatch extends Error {
  override name = "CurrencyMismatch";
}

/** @example money(1999n, "EUR") // 19.99 EUR */
export function money(amountMinor: bigint, currency: string): Money {
  if (typeof amountMinor !== "bigint") throw new TypeError("An amount is a bigint of minor units");
  if (!/^[A-Z]{3}$/.test(currency)) throw new TypeError(`"${currency}" is not a three-letter upper-case currency`);
  return { amountMinor, currency };
}

/** @example add(money(1n, "EUR"), money(1n, "USD")) // throws CurrencyMismatch */
export function add(left: Money, right: Money): Money {
  if (left.currency !== right.currency) {
    throw new CurrencyMismatch(`Cannot combine ${left.currency} with ${right.currency}`);
  }
  return money(left.amountMinor + right.amountMinor, left.currency);
}

export function negate(amount: Money): Money {
  return money(-amount.amountMinor, amount.currency);
}

export function subtract(left: Money, right: Money): Money {
  return add(left, negate(right));
}

/** @example sum([money(1n, "EUR"), money(2n, "EUR")], "EUR") // 0.03 EUR */
export function sum(amounts: readonly Money[], currency: string): Money {
  return amounts.reduce(add, money(0n, currency));
}

/**
 * Writes an amount in major units, exactly and the same in every locale.
 *
 * @example toDecimal(money(-1999n, "EUR")) // "-19.99"
 */
export function toDecimal({ amountMinor, currency }: Money): string {
  const exponent = currencyExponent(currency);
  const digits = (amountMinor < 0n ? -amountMinor : amountMinor).toString().padStart(exponent + 1, "0");
  const major = exponent === 0 ? digits : `${digits.slice(0, -exponent)}.${digits.slice(-exponent)}`;
  return `${amountMinor < 0n ? "-" : ""}${major}`;
}

/** @example formatMoney(money(-1999n, "EUR")) // "-19.99 EUR" */
export const formatMoney = (amount: Money) => `${toDecimal(amount)} ${amount.currency}`;
