import {
  balanceTransactions,
  importedDocuments,
  importedTransactions,
  payments,
  stripeSubscriptions,
} from "@moneyspine/db";
import { and, eq, getTableColumns, or } from "drizzle-orm";
import { booksStartAt, lockBalanceTransactions, type BalanceTransactionRow } from "../../clearing/book.ts";
import { sellersOfAccounts } from "../../marketplace/sellers/imported.ts";
import { byId, idsWhere, isAnyOf } from "../../platform/database/paging.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { byStripeOrder, isWithSeller, type ImportedRow } from "./sale.ts";

/** All that booking needs to know of some imported rows, read in a few statements. */
export interface Batch {
  /** The rows asked for, and the rest of their sales. */
  rows: ImportedRow[];
  /** Those that are in the books already, locked. */
  stored: Map<string, BalanceTransactionRow>;
  /** By PaymentIntent. */
  documents: Map<string, typeof importedDocuments.$inferSelect>;
}

const present = (values: readonly (string | null)[]) => [...new Set(values)].filter((value) => value !== null);

export async function readBatch(
  runtime: Runtime,
  tx: Tx,
  asked: readonly Pick<ImportedRow, "id" | "saleId">[],
): Promise<Batch> {
  const saleIds = present(asked.map(({ saleId }) => saleId));
  const loneIds = asked.filter(({ saleId }) => saleId === null).map(byId);
  const read = await tx
    .select()
    .from(importedTransactions)
    .where(or(isAnyOf(importedTransactions.saleId, saleIds), isAnyOf(importedTransactions.id, loneIds)));
  const stored = new Map(
    (await lockBalanceTransactions(tx, isAnyOf(balanceTransactions.id, read.map(byId)))).map((row) => [row.id, row]),
  );
  const documents = await tx
    .select({ ...getTableColumns(importedDocuments), ownSubscriptionId: stripeSubscriptions.subscriptionId })
    .from(importedDocuments)
    .leftJoin(stripeSubscriptions, eq(stripeSubscriptions.stripeSubscriptionId, importedDocuments.stripeSubscriptionId))
    .where(isAnyOf(importedDocuments.paymentIntentId, present(read.map(({ paymentIntentId }) => paymentIntentId))));

  // An invoice of one of our subscriptions has no metadata of ours, and its payment may not be recorded yet.
  const ownInvoices = new Set(
    documents.flatMap((document) => (document.ownSubscriptionId ? document.paymentIntentId : [])),
  );
  const isOwnCharge = (row: ImportedRow) =>
    row.kind === "charge" &&
    (row.skipped ||
      (row.state === "read" && ownInvoices.has(row.paymentIntentId ?? "") && row.occurredAt >= booksStartAt(runtime)));
  const ownSaleIds = new Set<string | null>([
    ...(await idsWhere(
      tx,
      payments.providerChargeId,
      and(eq(payments.provider, "stripe"), isAnyOf(payments.providerChargeId, saleIds)),
    )),
    ...read.filter(isOwnCharge).map(({ saleId }) => saleId),
  ]);

  /** Whatever reconciliation has put in suspense is not ours, even if it hangs on a charge that is. */
  const isSkipped = (row: ImportedRow) =>
    stored.get(row.id)?.bookedTo !== "suspense" &&
    (row.skipped || (ownSaleIds.has(row.saleId) && (row.state === "read" || !isWithSeller(row))));

  const sellerIds = await sellersOfAccounts(
    tx,
    present(read.map((row) => (row.sellerId === null && !isSkipped(row) ? row.stripeAccountId : null))),
  );
  const rows = read.map((row) => {
    // Clearing has what was booked first.
    const { objectId, currency, amountMinor, objectCurrency, objectAmountMinor } = stored.get(row.id) ?? row;
    const sellerId = row.sellerId ?? sellerIds.get(row.stripeAccountId ?? "") ?? null;
    return {
      ...row,
      objectId,
      currency,
      amountMinor,
      objectCurrency,
      objectAmountMinor,
      sellerId,
      skipped: isSkipped(row),
    };
  });
  return {
    rows: rows.toSorted(byStripeOrder),
    stored,
    documents: new Map(documents.map((document) => [document.paymentIntentId, document])),
  };
}
