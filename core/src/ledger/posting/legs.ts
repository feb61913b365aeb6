import { atLeastZero, formatMoney, negate, sum, type Money } from "@moneyspine/money";
import type { Account } from "../accounts/chart.ts";
import { accountKey } from "../accounts/open.ts";

/** One side of a journal entry. Debits are positive and credits negative. */
export type Leg = Account & Money;

/** A posting that would make the books wrong. It is a defect in the caller, never a user's mistake. */
export class LedgerError extends Error {
  override name = "LedgerError";
  readonly code: "negative_leg" | "empty" | "unbalanced" | "reference_reused";

  constructor(code: LedgerError["code"], message: string) {
    super(message);
    this.code = code;
  }
}

function unsigned(amount: Money): Money {
  if (amount.amountMinor < 0n) throw new LedgerError("negative_leg", `A leg cannot be ${formatMoney(amount)}`);
  return amount;
}

export const debit = (account: Account, amount: Money): Leg => ({ ...account, ...unsigned(amount) });
export const credit = (account: Account, amount: Money): Leg => ({ ...account, ...negate(unsigned(amount)) });

/** A debit if the amount is positive and a credit if it is negative, for facts that can go either way. */
export const signedLeg = (account: Account, { amountMinor, currency }: Money): Leg => ({
  ...account,
  amountMinor,
  currency,
});

export const sidesOf = (amountMinor: bigint) => ({
  debit_minor: atLeastZero(amountMinor),
  credit_minor: atLeastZero(-amountMinor),
});

export const opposite = (legs: readonly Leg[]): Leg[] => legs.map((leg) => ({ ...leg, ...negate(leg) }));

/** One leg for each account, in the order of first mention, without those that come to nothing. */
export function netLegs(legs: readonly Leg[]): Leg[] {
  const netted = new Map<string, Leg>();
  for (const leg of legs) {
    const earlierMinor = netted.get(accountKey(leg))?.amountMinor ?? 0n;
    netted.set(accountKey(leg), { ...leg, amountMinor: earlierMinor + leg.amountMinor });
  }
  return [...netted.values()].filter((leg) => leg.amountMinor !== 0n);
}

export function assertBalanced(legs: readonly Leg[]): void {
  if (legs.length === 0) throw new LedgerError("empty", "A transaction must move something");
  for (const [currency, inCurrency] of Map.groupBy(legs, (leg) => leg.currency)) {
    const { amountMinor } = sum(inCurrency, currency);
    if (amountMinor !== 0n)
      throw new LedgerError("unbalanced", `The transaction is off by ${amountMinor} in ${currency}`);
  }
}
