import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { ledgerAccounts, ledgerEntries, ledgerTransactions, orders } from "@moneyspine/db";
import { money, sumOver } from "@moneyspine/money";
import { and, eq, lt, sql } from "drizzle-orm";
import { z } from "zod";
import type { Seller } from "../../marketplace/sellers/seller.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import { orderBehind } from "../figures/order-behind.ts";
import { toCsv } from "../spreadsheet.ts";
import { categoryOf, sellerActivity, type Category } from "./categories.ts";

type Statement = z.output<typeof api.Statement>;

const maxLines = 50_000;

/** A seller's account in the ledger, with each sale and refund shown gross beside the platform's fee. Call it on a snapshot. */
export async function sellerStatement(
  db: Queries,
  seller: Seller,
  { currency, from, until }: { currency: string; from: Date; until: Date },
): Promise<Statement> {
  const account = db
    .select({ id: ledgerAccounts.id })
    .from(ledgerAccounts)
    .where(and(eq(ledgerAccounts.ownerId, seller.id), eq(ledgerAccounts.currency, currency)));
  const ofSeller = eq(ledgerEntries.accountId, account);
  const before = one(
    await db
      .select({ minor: sumMinor(ledgerEntries.amountMinor) })
      .from(ledgerEntries)
      .where(and(ofSeller, lt(ledgerEntries.effectiveAt, from))),
  );

  const entries = await db
    .select({
      earnedMinor: sql`earned_minor`.mapWith(BigInt),
      header: ledgerTransactions,
      orderId: orders.id,
      reference: sql<
        string | null
      >`coalesce(${orders.reference}, (SELECT sale_id FROM imported_transactions WHERE imported_transactions.id = ${ledgerTransactions.referenceId} AND NOT skipped))`,
      feeMinor: sql`fee_minor`.mapWith(BigInt),
      reason: sql<
        string | null
      >`(SELECT reason FROM seller_adjustments WHERE seller_adjustments.id = ${ledgerTransactions.referenceId})`,
    })
    .from(sql`(${sellerActivity((time) => sql`${time} >= ${from} AND ${time} < ${until}`, seller.id)}) AS activity`)
    .innerJoin(ledgerTransactions, sql`${ledgerTransactions.id} = transaction_id`)
    .leftJoin(orders, eq(orders.id, orderBehind))
    .where(sql`activity.currency = ${currency}`)
    .orderBy(ledgerTransactions.effectiveAt, ledgerTransactions.id)
    .limit(maxLines + 1);
  if (entries.length > maxLines)
    throw Refusal.ofField("invalid_request", "from", `leaves more than ${maxLines} entries; choose a shorter period`);

  let balanceMinor = -before.minor;
  const lines = entries.flatMap(({ earnedMinor, header, orderId, reference, feeMinor, reason }) => {
    const category = categoryOf[header.type] ?? "other";
    const parts: [Category, bigint][] =
      feeMinor !== 0n
        ? [
            [category, earnedMinor + feeMinor],
            ["fee", -feeMinor],
          ]
        : [[category, earnedMinor]];
    return parts.map(([part, amountMinor]) => ({
      at: header.effectiveAt,
      category: part,
      type: header.type,
      order_id: orderId,
      order_reference: reference,
      stripe_object_id: header.stripeObjectId,
      reason,
      amount_minor: amountMinor,
      balance_minor: (balanceMinor += amountMinor),
    }));
  });

  const total = (category: Category) => sumOver(lines, (line) => (line.category === category ? line.amount_minor : 0n));
  return {
    seller: seller.externalId,
    currency,
    from,
    until,
    opening_minor: -before.minor,
    sales_minor: total("sale"),
    fees_minor: total("fee"),
    refunds_minor: total("refund"),
    disputes_minor: total("dispute"),
    transfers_minor: total("transfer"),
    other_minor: total("other"),
    closing_minor: balanceMinor,
    lines,
  };
}

export function statementCsv({ currency, from, until, lines, ...totals }: Statement, timeZone: string): string {
  const amount = (amountMinor: bigint) => money(amountMinor, currency);
  const balance = (at: Date, label: string, amountMinor: bigint) => [
    at,
    label,
    null,
    null,
    null,
    null,
    currency,
    null,
    amount(amountMinor),
  ];
  return toCsv(
    [
      ["date", "category", "type", "order_id", "order_reference", "stripe_id", "currency", "amount", "balance"],
      balance(from, "opening", totals.opening_minor),
      ...lines.map((line) => [
        line.at,
        line.category,
        line.type,
        line.order_id,
        line.reason ?? line.order_reference,
        line.stripe_object_id,
        currency,
        amount(line.amount_minor),
        amount(line.balance_minor),
      ]),
      balance(until, "closing", totals.closing_minor),
    ],
    timeZone,
  );
}
