import { balanceTransactions, importedRefunds, importedSupplies, importedTransactions } from "@moneyspine/db";
import { formatMoney, money, negate } from "@moneyspine/money";
import { and, eq, sql, type SQL } from "drizzle-orm";
import { addBalanceTransactions, booksStartAt, classification, entryFor, type Booking } from "../../clearing/book.ts";
import { accounts } from "../../ledger/accounts/chart.ts";
import { signedLeg } from "../../ledger/posting/legs.ts";
import { postAll, type JournalEntry } from "../../ledger/posting/post.ts";
import { sealLedger } from "../../ledger/seals/seal.ts";
import { insertNewRows, updateRows } from "../../platform/database/batches.ts";
import { NeedsRefresh, type Tx } from "../../platform/database/transaction.ts";
import { raiseNotice } from "../../platform/notices/notice.ts";
import type { BalanceTransaction } from "../../stripe/balance-transactions.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { readBatch, type Batch } from "./batch.ts";
import { classificationOf, correction, firstEntries, placeSale, supplyChange, type Placement } from "./entries.ts";
import { saveLeaks } from "./leaks.ts";
import { explainSale, isWithSeller, ofKind, type ImportedRow, type Sale } from "./sale.ts";
import type { Session } from "./session.ts";

const rowsPerRound = 1500;

/** Transactions at a time, so that Node prepares one while PostgreSQL writes another. */
const lanes = 3;

const { id, saleId, state, occurredAt, position } = importedTransactions;

/** Books all that has been read, oldest first, and seals it meanwhile. */
export async function bookAll(session: Session): Promise<void> {
  let sealing: Promise<void> | undefined;
  for (let after: SQL | undefined; ;) {
    const next = await session.db
      .select({ id, saleId, occurredAt, position })
      .from(importedTransactions)
      .where(and(sql`${state} <> 'booked'`, after))
      .orderBy(occurredAt, position)
      .limit(rowsPerRound);
    const last = next.at(-1);
    if (!last) break;
    const sales = [...Map.groupBy(next, (row) => row.saleId ?? row.id).values()];
    const batches = Map.groupBy(sales, (_, index) =>
      Math.floor((index * lanes) / Math.max(sales.length, rowsPerRound / lanes)),
    );
    const outcomes = await Promise.allSettled(
      [...batches.values()].map((batch) => session.transact((tx) => bookRows(session, tx, batch.flat()))),
    );
    for (const outcome of outcomes) {
      if (outcome.status === "rejected") throw outcome.reason;
      session.booked += outcome.value;
    }
    session.onProgress?.({ stage: "booking", done: session.booked, reached: last.occurredAt });
    after = sql`(${occurredAt}, ${position}) > (${last.occurredAt}, ${last.position})`;
    if (next.length < rowsPerRound) break;
    sealing ??= sealLedger(session)
      .catch((error: unknown) => session.log.warn({ error }, "sealing is left for later"))
      .finally(() => (sealing = undefined));
  }
  await sealing;
}

/** One row's part in a batch. */
interface Plan {
  row: ImportedRow;
  bookedTo: Booking;
  placement: Placement;
  entries: JournalEntry[];
}

const nowhere: Placement = { account: null, taxMinor: null };

/** Makes the books match these rows and the rest of their sales. Returns how many had not been booked before. */
async function bookRows(
  runtime: Runtime,
  tx: Tx,
  asked: readonly Pick<ImportedRow, "id" | "saleId">[],
): Promise<number> {
  const batch = await readBatch(runtime, tx, asked);
  const { rows, stored } = batch;
  const ofSales = rows.filter((row) => row.saleId !== null && !row.skipped);
  const sales = [...Map.groupBy(ofSales, (row) => row.saleId).values()].map(explainSale);
  const plans = [
    ...sales.flatMap((sale) => planSale(batch, sale)),
    ...rows.filter((row) => row.saleId === null || row.skipped).map((row) => planAlone(batch, row)),
  ];

  const unseen = plans
    .filter(({ row }) => !stored.has(row.id))
    .map(({ row, bookedTo }) => ({ ...asBalanceTransaction(row), bookedTo }));
  const added = await addBalanceTransactions(tx, unseen, null);
  // Reconciliation has added one meanwhile.
  if (added.addedIds.size < unseen.length) throw new NeedsRefresh(async () => {});

  const moves = plans.flatMap(({ row, bookedTo }) => {
    const before = stored.get(row.id);
    return before && before.bookedTo !== bookedTo ? { before, bookedTo } : [];
  });
  const entries = [
    ...added.entries,
    ...rows.flatMap((row) => (row.state === "read" && stored.has(row.id) ? outOfOpeningBalance(runtime, row) : [])),
    ...moves.flatMap(({ before, bookedTo }) => classification(before, bookedTo, before.occurredAt)),
    ...plans.flatMap((plan) => plan.entries),
  ].toSorted((left, right) => left.effectiveAt.getTime() - right.effectiveAt.getTime());
  const transactionIds = await postAll(tx, entries);

  await saveSupplies(tx, plans, new Map(entries.map((entry, index) => [entry, transactionIds[index]])));
  await updateRows(
    tx,
    balanceTransactions,
    moves.map(({ before, bookedTo }) => ({ id: before.id, bookedTo, bookings: before.bookings + 1 })),
  );
  await updateRows(
    tx,
    importedTransactions,
    plans.flatMap(({ row, placement, entries: own }) => {
      if (row.state === "booked" && own.length === 0) return [];
      const corrections = row.corrections + own.filter(({ type }) => type === "imported_correction").length;
      return {
        id: row.id,
        state: "booked" as const,
        ...placement,
        sellerId: row.sellerId,
        skipped: row.skipped,
        corrections,
      };
    }),
  );
  await saveLeaks(tx, rows, sales);
  await noteFailedRefunds(tx, rows);
  return rows.filter((row) => row.state === "read").length;
}

/** Suspense is the import's to empty. Any other account was chosen by an operator, or by the type alone. */
function classifiedTo({ stored }: Batch, row: ImportedRow): Booking {
  const bookedTo = stored.get(row.id)?.bookedTo ?? null;
  return bookedTo === "suspense" || bookedTo === "imported" ? null : bookedTo;
}

/** A row that an operator has classified stays where it is, and still helps to explain its sale. */
function planSale(batch: Batch, sale: Sale): Plan[] {
  // A correction takes effect with the news that caused it, as when a transfer comes a month after its charge.
  const newsAt = sale.rows.find((row) => row.state === "read" && isWithSeller(row))?.occurredAt;
  const unclassified = sale.settled.filter((row) => classifiedTo(batch, row) === null);
  const placements = placeSale(sale, unclassified, batch.documents.get(sale.charge?.paymentIntentId ?? ""));
  return sale.settled.map((row) => {
    const placement = placements.get(row);
    if (!placement) return planAlone(batch, row);
    const isFirst = row.account === null && row.corrections === 0;
    const entries = isFirst
      ? firstEntries(row, placement, sale.reasons.get(row.id))
      : correction(row, placement, newsAt && newsAt > row.occurredAt ? newsAt : row.occurredAt);
    // A change that moves no money is not made, so that the tax report has an entry for all that it shows.
    const { account, taxMinor } = entries.length > 0 || isFirst ? placement : row;
    return { row, bookedTo: "imported", placement: { account, taxMinor }, entries };
  });
}

/** It also takes back what was booked for a row that has turned out to be Moneyspine's own. */
function planAlone(batch: Batch, row: ImportedRow): Plan {
  const bookedTo = classifiedTo(batch, row) ?? (row.skipped ? null : classificationOf(row));
  return { row, bookedTo, placement: nowhere, entries: correction(row, nowhere, row.occurredAt) };
}

const asBalanceTransaction = (row: ImportedRow): BalanceTransaction => ({
  id: row.id,
  type: row.type,
  objectId: row.objectId,
  currency: row.currency,
  amountMinor: row.amountMinor,
  feeMinor: row.feeMinor,
  objectCurrency: row.objectCurrency,
  objectAmountMinor: row.objectAmountMinor,
  occurredAt: row.occurredAt,
});

/** One that was met before the import, and is older than the books, was booked as part of the opening balance. */
function outOfOpeningBalance(runtime: Runtime, row: ImportedRow): JournalEntry[] {
  if (row.occurredAt >= booksStartAt(runtime)) return [];
  const net = money(row.amountMinor - row.feeMinor, row.currency);
  return entryFor(row, "opening_balance", [
    signedLeg(accounts.stripeBalance, net),
    signedLeg(accounts.openingBalance, negate(net)),
  ]);
}

async function saveSupplies(tx: Tx, plans: readonly Plan[], transactionIds: Map<JournalEntry, bigint | undefined>) {
  const charges = new Map(plans.filter(({ row }) => row.kind === "charge").map(({ row }) => [row.saleId, row]));
  const supplies = plans.flatMap(({ row, placement, entries: [entry] }) => {
    const transactionId = entry && transactionIds.get(entry);
    const change = supplyChange(row, placement);
    if (!transactionId || !change) return [];
    const { paymentIntentId, occurredAt: soldAt } = charges.get(row.saleId) ?? row;
    return { transactionId, paymentIntentId, currency: row.currency, soldAt, ...change };
  });
  await insertNewRows(tx, importedSupplies.transactionId, importedSupplies, supplies);
}

/** A refund of ours that Stripe gives back. Its reversal stands, and another refund takes nothing more from the seller. */
async function noteFailedRefunds(tx: Tx, rows: readonly ImportedRow[]): Promise<void> {
  for (const row of ofKind(rows, "refund")) {
    if (row.state !== "read" || row.askedBy === null || row.amountMinor < 0n) continue;
    await tx
      .update(importedRefunds)
      .set({ state: "refused", failureMessage: "It failed after Stripe had accepted it." })
      .where(eq(importedRefunds.id, row.askedBy));
    const amount = formatMoney(money(row.objectAmountMinor, row.objectCurrency));
    await raiseNotice(
      tx,
      "buyer_owed",
      row.saleId ?? row.id,
      `${row.objectId} has failed, so the buyer of this imported sale has not had ${amount} back.`,
    );
  }
}
