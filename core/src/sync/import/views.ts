import { importedKinds, leakKinds, Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { balanceTransactions, importedDocuments, importedTransactions, leaks, sellers } from "@moneyspine/db";
import { sumOver } from "@moneyspine/money";
import { and, count, desc, eq, isNotNull, ne, not, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { listPage, whether, type ListSource } from "../../platform/database/list.ts";
import { idsWhere, isAnyOf, matches } from "../../platform/database/paging.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { countRows, sumMinor } from "../../platform/database/sums.ts";
import { readsOnly } from "../../stripe/read-only.ts";
import { refundableMinor } from "./refund-plan.ts";
import { readSale, refundsOfSale } from "./refund.ts";
import { ofKind } from "./sale.ts";
import { findImport } from "./session.ts";

type LeakView = z.output<typeof api.Leak>;

/** Largest first. */
export function listLeaks(db: Queries, where: SQL | undefined, limit: number): Promise<LeakView[]> {
  return db
    .select({
      id: leaks.id,
      kind: leaks.kind,
      sale_id: leaks.saleId,
      stripe_ids: leaks.stripeIds,
      seller: sellers.externalId,
      currency: leaks.currency,
      amount_minor: leaks.amountMinor,
      debt_minor: leaks.debtMinor,
      occurred_at: leaks.occurredAt,
    })
    .from(leaks)
    .leftJoin(sellers, eq(sellers.id, sql`coalesce(${leaks.debtorId}, ${leaks.sellerId})`))
    .where(where)
    .orderBy(desc(leaks.amountMinor), leaks.occurredAt, leaks.id)
    .limit(limit);
}

export async function readLeak(db: Queries, id: string): Promise<LeakView> {
  const [leak] = await listLeaks(db, eq(leaks.id, id), 1);
  if (!leak) throw new Refusal("not_found", `There is no leak ${id}.`);
  return leak;
}

export const leakedAt = sql`${leaks.occurredAt}`;

export const leakTotals = (db: Queries, where?: SQL) =>
  db
    .select({ currency: leaks.currency, kind: leaks.kind, count: count(), amount_minor: sumMinor(leaks.amountMinor) })
    .from(leaks)
    .where(where)
    .groupBy(leaks.currency, leaks.kind)
    .orderBy(leaks.currency, desc(sumMinor(leaks.amountMinor)), leaks.kind);

export async function importSummary(db: Queries): Promise<z.output<typeof api.Import>> {
  const row = await findImport(db);
  if (!row) throw new Refusal("not_found", "Nothing has been imported. `moneyspine import` does that.");
  const { kind, currency, amountMinor, feeMinor, skipped, state } = importedTransactions;
  const { type, objectCurrency, objectAmountMinor, bookedTo } = balanceTransactions;
  return {
    since: row.since.getTime() === 0 ? null : row.since,
    read_through: row.readThrough,
    read_only: await readsOnly(db),
    seller_count: await countRows(db, sellers, isNotNull(sellers.stripeAccountId)),
    totals: await db
      .select({ currency, kind, count: count(), amount_minor: sumMinor(amountMinor), fee_minor: sumMinor(feeMinor) })
      .from(importedTransactions)
      .where(and(not(skipped), ne(state, "read")))
      .groupBy(currency, kind)
      .orderBy(currency, sql`array_position(${sql.param(importedKinds)}::text[], ${kind})`),
    suspense: await db
      .select({ currency: objectCurrency, type, count: count(), amount_minor: sumMinor(objectAmountMinor) })
      .from(balanceTransactions)
      .where(eq(bookedTo, "suspense"))
      .groupBy(objectCurrency, type)
      .orderBy(objectCurrency, type),
    leaks: await leakTotals(db),
  };
}

export async function saleView(db: Queries, id: string): Promise<z.output<typeof api.ImportedSale>> {
  const sale = await readSale(db, id);
  const { settled: rows, charge } = sale;
  const asked = await refundsOfSale(db, id);
  const named = await db
    .select()
    .from(sellers)
    .where(
      isAnyOf(
        sellers.id,
        rows.flatMap(({ sellerId }) => sellerId ?? []),
      ),
    );
  const [documentId = null] = await idsWhere(
    db,
    importedDocuments.id,
    eq(importedDocuments.paymentIntentId, charge?.paymentIntentId ?? ""),
  );
  const first = charge ?? one(rows.slice(0, 1));
  return {
    id,
    payment_intent_id: first.paymentIntentId,
    stripe_customer_id: first.stripeCustomerId,
    transfer_group: first.transferGroup,
    document_id: documentId,
    currency: first.objectCurrency,
    amount_minor: sumOver(ofKind(rows, "charge", "uncaptured"), (row) => row.objectAmountMinor),
    refundable_minor: refundableMinor(sale, asked),
    occurred_at: first.occurredAt,
    transactions: rows.map((row) => ({
      id: row.id,
      kind: row.kind,
      object_id: row.objectId,
      seller: named.find((seller) => seller.id === row.sellerId)?.externalId ?? null,
      currency: row.currency,
      amount_minor: row.amountMinor,
      fee_minor: row.feeMinor,
      tax_minor: row.taxMinor,
      account: row.account,
      occurred_at: row.occurredAt,
    })),
    refunds: asked.map((row) => ({
      id: row.id,
      transfer_id: row.transferId,
      state: row.state,
      currency: row.currency,
      amount_minor: row.amountMinor,
      provider_id: row.providerId,
      failure_message: row.failureMessage,
    })),
    leaks: await listLeaks(db, eq(leaks.saleId, id), leakKinds.length),
  };
}

/** Newest first. The cursor is a charge's balance transaction. */
export async function listSales(source: ListSource, query: z.output<typeof api.listImportedSales.query>) {
  const { db } = source;
  const { id, kind, skipped, state, occurredAt, objectId, stripeCustomerId, paymentIntentId } = importedTransactions;
  const has = (other: string) => sql`EXISTS (
    SELECT FROM imported_transactions AS other WHERE other.sale_id = ${objectId} AND other.kind = ${other} AND NOT other.skipped)`;
  const page = await listPage(source, query, {
    id,
    time: occurredAt,
    sortBy: occurredAt,
    filters: [
      sql`${kind} = 'charge'`,
      not(skipped),
      ne(state, "read"),
      matches(stripeCustomerId, query.stripe_customer_id),
      matches(paymentIntentId, query.payment_intent_id),
      whether(query.refunded, has("refund")),
      whether(query.disputed, has("dispute")),
    ],
    read: (where) => db.select({ id, objectId }).from(importedTransactions).where(where),
  });
  const data = [];
  for (const charge of page.data) data.push(await saleView(db, charge.objectId));
  return { ...page, data };
}
