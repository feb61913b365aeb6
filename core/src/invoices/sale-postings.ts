import type { transactionTypes } from "@moneyspine/contract";
import type { orderLines } from "@moneyspine/db";
import { sql, type SQL } from "drizzle-orm";
import { billingCredits } from "../commerce/billing/credits.ts";
import { platformIssuer } from "../orders/invoicing.ts";
import type { Queries } from "../platform/database/pool.ts";
import { linePostings } from "../refunds/line-postings.ts";

/**
 * What belongs on buyers' documents: there is one for each `transaction_id` and `issuer`. `orders` is a query for the
 * ids of invoiced orders.
 */
export const salePostings = (orders: SQL) => sql`
  SELECT transaction_id, type, coalesce(moved_from, effective_at) AS happened_at, order_id, position, quantity,
    CASE tax_liable WHEN 'seller' THEN seller_id ELSE ${platformIssuer} END AS issuer,
    tax_rate_ppm, tax_country, tax_treatment, total_minor, tax_minor, tax_amounts,
    CASE WHEN goodwill THEN 0 ELSE fee_tax_minor END AS fee_tax_minor
  FROM (${linePostings(sql`line.order_id IN (${orders})`)}) AS posting
  UNION ALL
  SELECT transaction_id, 'invoice_credit', happened_at, credited_order_id, 0, 0, ${platformIssuer},
    tax_rate_ppm, tax_country, tax_treatment, total_minor, tax_minor, NULL, 0
  FROM (${billingCredits(sql`credited_order_id IN (${orders})`)}) AS credit`;

export type SalePosting = Awaited<ReturnType<typeof undocumentedPostings>>[number];

/** In the ledger's order, so that an invoice comes before its credit notes. */
export const undocumentedPostings = (db: Queries, issuer: string, orderIds: readonly string[]) =>
  db
    .select({
      transactionId: sql`transaction_id`.mapWith(BigInt),
      type: sql<(typeof transactionTypes)[number]>`type`,
      happenedAt: sql`happened_at`.mapWith((time: string) => new Date(time)),
      orderId: sql<string>`order_id`,
      position: sql<number>`position`,
      quantity: sql<number>`quantity`,
      taxRatePpm: sql<number>`tax_rate_ppm`,
      taxCountry: sql<string | null>`tax_country`,
      taxTreatment: sql<typeof orderLines.$inferSelect.taxTreatment>`tax_treatment`,
      totalMinor: sql`total_minor`.mapWith(BigInt),
      taxMinor: sql`tax_minor`.mapWith(BigInt),
      taxAmounts: sql<typeof orderLines.$inferSelect.taxAmounts>`tax_amounts`,
    })
    .from(sql`(${salePostings(sql`SELECT unnest(${sql.param(orderIds)}::text[])`)}) AS posting`)
    .where(
      sql`issuer = ${issuer} AND NOT EXISTS (
        SELECT FROM invoices WHERE (invoices.transaction_id, invoices.issuer) = (posting.transaction_id, posting.issuer))`,
    )
    .orderBy(sql`transaction_id, position`);
