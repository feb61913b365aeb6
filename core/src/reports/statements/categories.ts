import type { transactionTypes } from "@moneyspine/contract";
import type { statementCategories } from "@moneyspine/contract/api";
import { sql, type SQL } from "drizzle-orm";
import { sellerFees } from "../../refunds/line-postings.ts";

export type Category = (typeof statementCategories)[number];

/** How a seller's entries are grouped. Any other type of transaction is `other`. */
export const categoryOf: Partial<Record<(typeof transactionTypes)[number], Category>> = {
  sale: "sale",
  refund_granted: "refund",
  chargeback: "dispute",
  chargeback_reversed: "dispute",
  payment_correction: "dispute",
  // A refund that fails can only give the seller back what a chargeback took.
  refund_failed: "dispute",
  transfer: "transfer",
  transfer_reversal: "transfer",
  application_fee: "transfer",
  application_fee_refund: "transfer",
  seller_paid_outside: "transfer",
  imported_sale: "sale",
  imported_fee: "fee",
  imported_refund: "refund",
  imported_dispute: "dispute",
};

export const isIn = (...categories: Category[]) =>
  sql`type IN ${Object.entries(categoryOf).flatMap(([type, own]) => (categories.includes(own) ? type : []))}`;

/**
 * What each ledger transaction did to a seller: `earned_minor` is the change in their balance, and `fee_minor` is the
 * platform's fee, with its tax, that this is net of. A fee that goes back is negative. `when` is a condition on a time.
 */
export function sellerActivity(when: (time: SQL) => SQL, sellerId?: string): SQL {
  const isSeller = (column: SQL) => (sellerId === undefined ? sql`true` : sql`${column} = ${sellerId}`);
  return sql`
    SELECT transaction_id, seller_id, currency, type, effective_at, sum(earned_minor) AS earned_minor, sum(fee_minor) AS fee_minor
    FROM (
      SELECT transaction_id, owner_id AS seller_id, account.currency, header.type, header.effective_at, -amount_minor AS earned_minor, 0 AS fee_minor
      FROM ledger_accounts AS account
      JOIN ledger_entries AS entry ON account_id = account.id
      JOIN ledger_transactions AS header ON header.id = transaction_id
      WHERE account.type = 'seller_payable' AND ${isSeller(sql`owner_id`)} AND ${when(sql`entry.effective_at`)}
      UNION ALL
      SELECT transaction_id, seller_id, currency, type, effective_at, 0, fee_minor + fee_tax_minor
      FROM (${sellerFees(sql`${isSeller(sql`line.seller_id`)} AND ${when(sql`header.effective_at`)}`)}) AS fee
    ) AS parts
    GROUP BY 1, 2, 3, 4, 5 HAVING sum(earned_minor) <> 0 OR sum(fee_minor) <> 0`;
}

/** For a row of `sellerActivity`: its amount in a category, before the fee. */
export const grossIn = (...categories: Category[]) =>
  sql`CASE WHEN ${isIn(...categories)} THEN earned_minor + fee_minor ELSE 0 END`;

/** For the same row: what the platform took. An imported fee is a transaction of its own. */
export const feeTaken = sql`(fee_minor - ${grossIn("fee")})`;

/** One seller's rows of `sellerActivity` as the parts of a figure. */
export const activityParts = (externalId: string | undefined, when: (time: SQL) => SQL, amountMinor: SQL) => sql`
  SELECT transaction_id, currency, NULL AS account, ${amountMinor} AS amount_minor FROM (${sellerActivity(when)}) AS activity
  WHERE seller_id = (SELECT id FROM sellers WHERE external_id = ${externalId ?? null})`;
