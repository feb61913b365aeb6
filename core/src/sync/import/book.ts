import { balanceTransactions, importedSupplies, importedTransactions } from "@moneyspine/db";
import { money, negate } from "@moneyspine/money";
import { and, eq, sql, type SQL } from "drizzle-orm";
import {
  addBalanceTransactions,
  booksStartAt,
  classification,
  entryFor,
  type BalanceTransactionRow,
  type Booking,
} from "../../clearing/book.ts";
import { accounts } from "../../ledger/accounts/chart.ts";
import { signedLeg } from "../../ledger/posting/legs.ts";
import { postAll, type JournalEntry } from "../../ledger/posting/post.ts";
import { sealLedger } from "../../ledger/seals/seal.ts";
import { insertNewRows, updateRows } from "../../platform/database/batches.ts";
import { NeedsRefresh, type Tx } from "../../platform/database/transaction.ts";
import type { BalanceTransaction } from "../../stripe/balance-transactions.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { readBatch, type Batch } from "./batch.ts";
import { classificationOf, correction, firstEntries, placeSale, supplyChange, type Placement } from "./entries.ts";
import { saveLeaks } from "./leaks.ts";
import { explainSale, isWithSeller, type ImportedRow, type Sale } from "./sale.ts";
import type { Session } from "./session.ts";

const rowsPerBatch = 500;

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
      .limit(rowsPerBatch);
    const last = next.at(-1);
    if (!last) break;
    session.booked += await session.transact((tx) => bookRows(session, tx, next));
    session.onProgress?.({ stage: "booking", done: session.booked, reached: last.occurredAt });
    after = sql`(${occurredAt}, ${position}) > (${last.occurredAt}, ${last.position})`;
    if (next.length < rowsPerBatch) break;
    sealing ??= sealLedger(session)
      .catch((error: unknown) => session.log.warn({ error }, "sealing is left for later"))
      .finally(() => (sealing = undefined));
  }
  await sealing;
}

/** Takes back what the import booked for an object that has turned out to be Moneyspine's own. */
export async function releaseImported(runtime: Runtime, tx: Tx, row: BalanceTransactionRow): Promise<void> {
  const released = await tx
    .update(importedTransactions)
    .set({ skipped: true, state: "changed" })
    .where(eq(id, row.id))
    .returning();
  await bookRows(runtime, tx, released);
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

  await saveSupplies(tx, sales, plans, new Map(entries.map((entry, index) => [entry, transactionIds[index]])));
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
  return rows.filter((row) => row.state === "read").length;
}

function planSale({ documents }: Batch, sale: Sale): Plan[] {
  // A correction takes effect with the news that caused it, as when a transfer comes a month after its charge.
  const newsAt = sale.rows.find((row) => row.state === "read" && isWithSeller(row))?.occurredAt;
  return [...placeSale(sale, documents.get(sale.charge?.paymentIntentId ?? ""))].map(([row, placement]) => {
    const isFirst = row.account === null && row.corrections === 0;
    const entries = isFirst
      ? firstEntries(row, placement, sale.reasons.get(row))
      : correction(row, placement, newsAt && newsAt > row.occurredAt ? newsAt : row.occurredAt);
    // A change that moves no money is not made, so that the tax report has an entry for all that it shows.
    const { account, taxMinor } = entries.length > 0 || isFirst ? placement : row;
    return { row, bookedTo: "imported", placement: { account, taxMinor }, entries };
  });
}

function planAlone({ stored }: Batch, row: ImportedRow): Plan {
  const before = stored.get(row.id)?.bookedTo ?? null;
  const bookedTo = row.skipped ? (before === "imported" ? null : before) : classificationOf(row);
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

async function saveSupplies(
  tx: Tx,
  sales: readonly Sale[],
  plans: readonly Plan[],
  transactionIds: Map<JournalEntry, bigint | undefined>,
) {
  const charges = new Map(sales.map(({ charge }) => [charge?.saleId, charge]));
  const supplies = plans.flatMap(({ row, placement, entries: [entry] }) => {
    const transactionId = entry && transactionIds.get(entry);
    const change = supplyChange(row, placement);
    if (!transactionId || !change) return [];
    const { paymentIntentId, occurredAt: soldAt } = charges.get(row.saleId) ?? row;
    return { transactionId, paymentIntentId, currency: row.currency, soldAt, ...change };
  });
  await insertNewRows(tx, importedSupplies.transactionId, importedSupplies, supplies);
}
