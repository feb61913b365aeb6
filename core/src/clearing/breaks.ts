import { Refusal } from "@moneyspine/contract";
import { balanceTransactions, ledgerAccounts, ledgerEntries, ledgerTransactions, lostObjects } from "@moneyspine/db";
import { money, negate } from "@moneyspine/money";
import { and, eq, not, sql } from "drizzle-orm";
import { accounts } from "../ledger/accounts/chart.ts";
import { mayBeOpenInClearing } from "../ledger/checkpoints/read.ts";
import { signedLeg } from "../ledger/posting/legs.ts";
import { post } from "../ledger/posting/post.ts";
import { audit, moneyIn, moneyOut } from "../platform/audit/record.ts";
import { idsWhere } from "../platform/database/paging.ts";
import type { Queries } from "../platform/database/pool.ts";
import { sumMinor } from "../platform/database/sums.ts";
import { lockName, type Tx } from "../platform/database/transaction.ts";
import { bookTo, lockBalanceTransactions, type Booking } from "./book.ts";
import { isBookedAgain } from "./lost.ts";

/** The Stripe objects for which our record and Stripe's do not cancel. */
export function openClearing(db: Queries, objectId?: string) {
  const amountMinor = sumMinor(ledgerEntries.amountMinor);
  return db
    .select({
      objectId: sql<string>`${ledgerTransactions.stripeObjectId}`.as("object_id"),
      currency: ledgerEntries.currency,
      amountMinor: sumMinor(ledgerEntries.amountMinor).as("amount_minor"),
      openedAt: sql`min(${ledgerTransactions.effectiveAt})`.mapWith(ledgerTransactions.effectiveAt).as("opened_at"),
      since: sql`max(${ledgerTransactions.effectiveAt})`.mapWith(ledgerTransactions.effectiveAt).as("since"),
      recordedAt: sql`max(${ledgerTransactions.recordedAt})`.mapWith(ledgerTransactions.recordedAt).as("recorded_at"),
      seenAtStripe: sql<boolean>`bool_or(${ledgerTransactions.type} = 'stripe_movement')`.as("seen_at_stripe"),
    })
    .from(ledgerEntries)
    .innerJoin(
      ledgerAccounts,
      and(eq(ledgerAccounts.id, ledgerEntries.accountId), eq(ledgerAccounts.type, "stripe_clearing")),
    )
    .innerJoin(ledgerTransactions, eq(ledgerTransactions.id, ledgerEntries.transactionId))
    .where(objectId === undefined ? mayBeOpenInClearing : eq(ledgerTransactions.stripeObjectId, objectId))
    .groupBy(ledgerTransactions.stripeObjectId, ledgerEntries.currency)
    .having(sql`${amountMinor} <> 0`)
    .orderBy(sql`min(${ledgerTransactions.effectiveAt})`, sql`min(${ledgerTransactions.id})`);
}

interface Operator {
  actor: string;
  reason: string;
}

/** Moves money that is not ours, or whose order a restore lost, among the accounts that an operator may choose. */
export async function classifyBalanceTransaction(
  tx: Tx,
  id: string,
  account: Exclude<Booking, "imported" | null>,
  operator: Operator,
) {
  const [row] = await lockBalanceTransactions(tx, eq(balanceTransactions.id, id));
  if (!row) throw new Refusal("not_found", `No balance transaction ${id} has been imported.`);
  if (
    row.bookedTo === null &&
    (await idsWhere(tx, lostObjects.id, and(eq(lostObjects.id, row.objectId), not(isBookedAgain)))).length === 0
  )
    throw new Refusal("not_classifiable");
  if (row.bookedTo === "imported") throw new Refusal("not_classifiable", "The import has booked it as part of a sale.");
  await audit(tx, {
    ...operator,
    action: "balance_transaction.classified",
    subjectId: id,
    money: moneyIn(money(row.objectAmountMinor, row.objectCurrency)),
  });
  return bookTo(tx, row, account);
}

/** Ends a break that has been explained and cannot be repaired. */
export async function writeOffBreak(tx: Tx, objectId: string, operator: Operator): Promise<bigint> {
  lockName(tx, `write_off:${objectId}`);
  const left = await openClearing(tx, objectId);
  if (left.length === 0) throw new Refusal("not_found", `Nothing of ${objectId} is left in clearing.`);
  await audit(tx, {
    ...operator,
    action: "break.written_off",
    subjectId: objectId,
    money: left.map(({ amountMinor, currency }) => moneyOut(money(amountMinor, currency)))[0],
  });
  return post(
    tx,
    {
      type: "write_off",
      reference: { type: "write_off", id: tx.newId("wro") },
      effectiveAt: tx.now,
      stripeObjectId: objectId,
    },
    left.flatMap((amount) => [
      signedLeg(accounts.adjustments, amount),
      signedLeg(accounts.stripeClearing, negate(amount)),
    ]),
  );
}
