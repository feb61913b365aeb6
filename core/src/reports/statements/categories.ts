import type { transactionTypes } from "@moneyspine/contract";
import type { statementCategories } from "@moneyspine/contract/api";
import { sql, type SQLWrapper } from "drizzle-orm";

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

/** What the platform took of a seller's lines in an order, with its own tax on that. */
export const platformFee = (orderId: SQLWrapper, sellerId: SQLWrapper | string) => sql`(
  SELECT coalesce(sum(platform_leg_minor + CASE tax_liable WHEN 'seller' THEN tax_leg_minor ELSE 0 END), 0)
  FROM order_lines WHERE order_id = ${orderId} AND seller_id = ${sellerId})`;

/** How much of that a refund gave back. None, where the platform keeps its fee. */
export const returnedFee = (refundId: SQLWrapper, sellerId: SQLWrapper | string) => sql`(
  SELECT coalesce(sum(back.platform_leg_minor + CASE tax_liable WHEN 'seller' THEN back.tax_leg_minor ELSE 0 END), 0)
  FROM refunds AS refund JOIN line_reversals AS back ON (back.order_id, back.reference_id) = (refund.order_id, refund.id)
  JOIN order_lines AS line ON (line.order_id, line.position) = (back.order_id, back.position)
  WHERE refund.id = ${refundId} AND line.seller_id = ${sellerId})`;
