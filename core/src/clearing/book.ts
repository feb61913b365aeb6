import { balanceTransactions } from "@moneyspine/db";
import { money, negate } from "@moneyspine/money";
import { eq, inArray, type SQL } from "drizzle-orm";
import { accounts, type Account } from "../ledger/accounts/chart.ts";
import { netLegs, signedLeg, type Leg } from "../ledger/posting/legs.ts";
import { post } from "../ledger/posting/post.ts";
import { fromUnixSeconds, hourSeconds, unixSeconds } from "../platform/clock.ts";
import { byId } from "../platform/database/paging.ts";
import { updateRow } from "../platform/database/rows.ts";
import type { Tx } from "../platform/database/transaction.ts";
import type { BalanceTransaction } from "../stripe/balance-transactions.ts";
import type { Runtime } from "../stripe/runtime.ts";

export type BalanceTransactionRow = typeof balanceTransactions.$inferSelect;
type Booking = BalanceTransactionRow["bookedTo"];

/** Balance transactions whose type says all there is to know. Every other waits in clearing for a posting of ours. */
const bookingByType: Partial<Record<string, Booking>> = {
  stripe_fee: "stripe_fees",
  stripe_fx_fee: "stripe_fees",
  tax_fee: "stripe_fees",
  payout: "bank",
  payout_cancel: "bank",
  payout_failure: "bank",
  // A minimum balance is kept out of a payout by a hold and its release, which cancel.
  payout_minimum_balance_hold: "bank",
  payout_minimum_balance_release: "bank",
  topup: "bank",
  topup_reversal: "bank",
  currency_conversion: "fx",
};

/** How long Stripe may take to make the balance transaction of something that we have booked. */
export const inTransitSeconds = 2 * hourSeconds;

/** The books follow Stripe's balance from this second on. All that came before is the opening balance. */
export const booksStartAt = ({ installation }: Runtime) => fromUnixSeconds(unixSeconds(installation.createdAt));

/** Posts each balance transaction once, by its id, and returns how many were new. A known one is compared instead. */
export async function bookBalanceTransactions(
  runtime: Runtime,
  tx: Tx,
  transactions: readonly BalanceTransaction[],
): Promise<number> {
  if (transactions.length === 0) return 0;
  const sorted = transactions.toSorted((left, right) => (left.id < right.id ? -1 : 1));
  const added = await tx.insert(balanceTransactions).values(sorted).onConflictDoNothing().returning();

  for (const row of added.toSorted((left, right) => left.occurredAt.getTime() - right.occurredAt.getTime())) {
    const balance = row.occurredAt < booksStartAt(runtime) ? accounts.openingBalance : accounts.stripeBalance;
    const legs = netLegs(balanceTransactionLegs(row, balance));
    const reference = { type: "balance_transaction", id: row.id } as const;
    if (legs.length > 0)
      await post(
        tx,
        { type: "stripe_movement", reference, effectiveAt: row.occurredAt, stripeObjectId: row.objectId },
        legs,
      );
    await bookTo(tx, row, bookingByType[row.type] ?? null, row.occurredAt);
  }
  await noteRestatements(
    tx,
    sorted.filter(({ id }) => !added.some((row) => row.id === id)),
  );
  return added.length;
}

/** Without a conversion the two `fx` legs cancel. */
function balanceTransactionLegs(
  { currency, amountMinor, feeMinor, objectCurrency, objectAmountMinor }: BalanceTransaction,
  balance: Account,
): Leg[] {
  // guard: stripe-fee-booked
  const fee = money(feeMinor, currency);
  return [
    signedLeg(balance, money(amountMinor - fee.amountMinor, currency)),
    signedLeg(accounts.stripeFees, fee),
    signedLeg(accounts.fx, money(-amountMinor, currency)),
    signedLeg(accounts.fx, money(objectAmountMinor, objectCurrency)),
    signedLeg(accounts.stripeClearing, money(-objectAmountMinor, objectCurrency)),
  ];
}

/** Stripe's records are not supposed to change. If one has, the books keep the first version and the change is a break. */
async function noteRestatements(tx: Tx, transactions: readonly BalanceTransaction[]): Promise<void> {
  if (transactions.length === 0) return;
  for (const row of await tx
    .select()
    .from(balanceTransactions)
    .where(inArray(balanceTransactions.id, transactions.map(byId)))) {
    const current = transactions.find(({ id }) => id === row.id) ?? row;
    const differs = current.amountMinor !== row.amountMinor || current.feeMinor !== row.feeMinor;
    if (!differs && row.restatedAmountMinor === null) continue;
    await tx
      .update(balanceTransactions)
      .set({
        restatedAmountMinor: differs ? current.amountMinor : null,
        restatedFeeMinor: differs ? current.feeMinor : null,
      })
      .where(eq(balanceTransactions.id, row.id));
  }
}

/** Moves a locked balance transaction's amount from where it stands to an account, or with null back to clearing. */
export async function bookTo(
  tx: Tx,
  row: BalanceTransactionRow,
  bookedTo: Booking,
  effectiveAt = tx.now,
): Promise<BalanceTransactionRow> {
  if (row.bookedTo === bookedTo) return row;
  const bookings = row.bookings + 1;
  const amount = money(row.objectAmountMinor, row.objectCurrency);
  const account = (type: Booking): Account => ({ type: type ?? "stripe_clearing", ownerId: null });
  if (amount.amountMinor !== 0n) {
    const reference = { type: "balance_transaction", id: `${row.id}_${bookings}` } as const;
    await post(tx, { type: "classification", reference, effectiveAt, stripeObjectId: row.objectId }, [
      signedLeg(account(row.bookedTo), amount),
      signedLeg(account(bookedTo), negate(amount)),
    ]);
  }
  return updateRow(tx, balanceTransactions, row.id, { bookedTo, bookings });
}

export function lockBalanceTransactions(tx: Tx, where: SQL | undefined): Promise<BalanceTransactionRow[]> {
  return tx.select().from(balanceTransactions).where(where).orderBy(balanceTransactions.id).for("no key update");
}
