import { balanceTransactions } from "@moneyspine/db";
import { money, negate } from "@moneyspine/money";
import { eq, inArray, type SQL } from "drizzle-orm";
import { accounts, type Account } from "../ledger/accounts/chart.ts";
import { netLegs, signedLeg, type Leg } from "../ledger/posting/legs.ts";
import { postAll, type JournalEntry } from "../ledger/posting/post.ts";
import { fromUnixSeconds, hourSeconds, unixSeconds } from "../platform/clock.ts";
import { insertNewRows } from "../platform/database/batches.ts";
import { byId } from "../platform/database/paging.ts";
import { updateRow } from "../platform/database/rows.ts";
import type { Tx } from "../platform/database/transaction.ts";
import type { BalanceTransaction } from "../stripe/balance-transactions.ts";
import type { Runtime } from "../stripe/runtime.ts";

export type BalanceTransactionRow = typeof balanceTransactions.$inferSelect;
export type Booking = BalanceTransactionRow["bookedTo"];

/** Balance transactions whose type says all there is to know. Every other waits in clearing for a posting of ours. */
export const bookingByType: Partial<Record<string, Booking>> = {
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
  const rows = transactions.map((transaction) => ({
    ...transaction,
    bookedTo: bookingByType[transaction.type] ?? null,
  }));
  const { addedIds, entries } = await addBalanceTransactions(tx, rows, booksStartAt(runtime));
  await postAll(tx, entries);
  await noteRestatements(
    tx,
    transactions.filter(({ id }) => !addedIds.has(id)),
  );
  return addedIds.size;
}

/**
 * Stores those that are not known, and returns their journal entries, oldest first, for the caller to post.
 * One from before `openedAt` is in the opening balance already, and is booked against that.
 */
export async function addBalanceTransactions(
  tx: Tx,
  transactions: readonly (BalanceTransaction & { bookedTo: Booking })[],
  openedAt: Date | null,
) {
  const rows = [...new Map(transactions.map((row) => [row.id, row])).values()]
    .map((row) => ({ ...row, bookings: row.bookedTo === null ? 0 : 1 }))
    .toSorted((left, right) => (left.id < right.id ? -1 : 1));
  const addedIds = await insertNewRows(tx, balanceTransactions.id, balanceTransactions, rows);
  const entries = rows
    .filter(({ id }) => addedIds.has(id))
    .toSorted((left, right) => left.occurredAt.getTime() - right.occurredAt.getTime())
    .flatMap((row) => [
      ...entryFor(
        row,
        "stripe_movement",
        balanceTransactionLegs(
          row,
          openedAt && row.occurredAt < openedAt ? accounts.openingBalance : accounts.stripeBalance,
        ),
      ),
      ...classification({ ...row, bookedTo: null, bookings: 0 }, row.bookedTo, row.occurredAt),
    ]);
  return { addedIds, entries };
}

/** A journal entry that refers to a balance transaction, or none if its legs come to nothing. */
export function entryFor(
  { id, objectId, occurredAt }: Pick<BalanceTransaction, "id" | "objectId" | "occurredAt">,
  type: JournalEntry["type"],
  given: readonly Leg[],
): JournalEntry[] {
  const legs = netLegs(given);
  const reference = { type: "balance_transaction", id } as const;
  return legs.length === 0 ? [] : [{ type, reference, effectiveAt: occurredAt, stripeObjectId: objectId, legs }];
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

const accountOf = (booking: Booking): Account => ({
  type: booking === null || booking === "imported" ? "stripe_clearing" : booking,
  ownerId: null,
});

/** The entry that moves a balance transaction's amount from where it stands to an account, or with null back to clearing. */
export function classification(
  row: BalanceTransaction & Pick<BalanceTransactionRow, "bookedTo" | "bookings">,
  bookedTo: Booking,
  effectiveAt: Date,
): JournalEntry[] {
  const amount = money(row.objectAmountMinor, row.objectCurrency);
  return entryFor(
    { id: `${row.id}_${row.bookings + 1}`, objectId: row.objectId, occurredAt: effectiveAt },
    "classification",
    [signedLeg(accountOf(row.bookedTo), amount), signedLeg(accountOf(bookedTo), negate(amount))],
  );
}

/** Classifies a locked balance transaction. */
export async function bookTo(
  tx: Tx,
  row: BalanceTransactionRow,
  bookedTo: Booking,
  effectiveAt = tx.now,
): Promise<BalanceTransactionRow> {
  if (row.bookedTo === bookedTo) return row;
  await postAll(tx, classification(row, bookedTo, effectiveAt));
  return updateRow(tx, balanceTransactions, row.id, { bookedTo, bookings: row.bookings + 1 });
}

export function lockBalanceTransactions(tx: Tx, where: SQL | undefined): Promise<BalanceTransactionRow[]> {
  return tx.select().from(balanceTransactions).where(where).orderBy(balanceTransactions.id).for("no key update");
}
