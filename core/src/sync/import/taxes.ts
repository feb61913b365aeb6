import { importedTransactions, importRanges, stripeImport } from "@moneyspine/db";
import { and, between, count, gt, max, min, sql } from "drizzle-orm";
import { addSeconds, daySeconds } from "../../platform/clock.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import { one } from "../../platform/database/pool.ts";
import { countRows } from "../../platform/database/sums.ts";
import { listInvoiceDocuments, listSessionDocuments } from "../../stripe/history.ts";
import { taxRateReader } from "../../stripe/taxes.ts";
import { readRanges, saveDocuments } from "./ranges.ts";
import { readImport, type Session } from "./session.ts";

const { kind, state, position, occurredAt, paymentIntentId } = importedTransactions;

/** How long before its charge a document can have been made: a bank debit takes weeks, and an invoice can be paid late. */
const leadSeconds = { checkout_sessions: 31 * daySeconds, invoice_payments: 93 * daySeconds };

/** Finds the invoice or Checkout Session of each new charge that reached no seller. Only those state its tax. */
export async function readTaxes(session: Session): Promise<void> {
  const { db, transact } = session;
  const { taxesThrough } = await readImport(db);
  const wanted = and(
    sql`${state} <> 'booked' AND ${kind} = 'charge' AND NOT skipped AND ${paymentIntentId} IS NOT NULL`,
    gt(position, taxesThrough),
    sql`NOT EXISTS (SELECT FROM imported_transactions AS other WHERE other.sale_id = imported_transactions.sale_id AND other.kind = 'transfer')`,
  );
  const { charges, first, last, through } = one(
    await db
      .select({ charges: count(), first: min(occurredAt), last: max(occurredAt), through: max(position) })
      .from(importedTransactions)
      .where(wanted),
  );
  if (!first || !last || through === null) return;

  // Asking for each charge takes two calls. Listing takes one for each hundred documents, also of other charges.
  const nearby = await countRows(
    db,
    importedTransactions,
    and(sql`${kind} = 'charge'`, between(occurredAt, addSeconds(first, -leadSeconds.checkout_sessions), last)),
  );
  const asksForEach = 2 * charges <= 2 + nearby / 100;
  if (asksForEach) {
    const readRate = taxRateReader(session);
    for (const each of await idsWhere(db, paymentIntentId, wanted)) {
      const { items } = await listInvoiceDocuments(session, { paymentIntentId: each }, readRate);
      const found = items.length > 0 ? items : (await listSessionDocuments(session, { paymentIntentId: each })).items;
      await transact((tx) => saveDocuments(tx, found));
    }
  }

  await transact(async (tx) => {
    const endsAt = addSeconds(last, daySeconds);
    const lists = asksForEach ? [] : (["checkout_sessions", "invoice_payments"] as const);
    for (const list of lists)
      await tx.insert(importRanges).values({ list, startsAt: addSeconds(first, -leadSeconds[list]), endsAt });
    await tx.update(stripeImport).set({ taxesThrough: through });
  });
  await readRanges(session);
}
