import { importedRefunds } from "@moneyspine/db";
import { atLeastZero, least, sumOver, totalOf } from "@moneyspine/money";
import { isWithSeller, ofKind, type Sale } from "./sale.ts";

export type ImportedRefund = typeof importedRefunds.$inferSelect;

const isStanding = ({ state }: ImportedRefund) => state === "requested" || state === "succeeded";

/** What is left of a charge, in the buyer's currency. A refund of ours counts before Stripe lists it. */
export function refundableMinor({ rows, charge }: Sale, asked: readonly ImportedRefund[]): bigint {
  if (!charge) return 0n;
  const listed = rows.filter((row) => !isWithSeller(row) && row.objectCurrency === charge.objectCurrency);
  const unlisted = asked.filter(
    (refund) =>
      refund.transferId === null && isStanding(refund) && !rows.some(({ objectId }) => objectId === refund.providerId),
  );
  return atLeastZero(sumOver(listed, (row) => row.objectAmountMinor) - totalOf(unlisted));
}

/**
 * What to take back of each transfer for a refund: the same part of the seller's share as the refund is of the sale.
 * It is counted on the total refunded so far and rounded down, so the platform fronts the odd cent.
 */
export function planReversals(sale: Sale, asked: readonly ImportedRefund[], amountMinor: bigint) {
  const { rows, transfers } = sale;
  const paidMinor = sumOver(ofKind(rows, "charge", "uncaptured"), (row) => row.objectAmountMinor);
  const elsewhereMinor = least(
    paidMinor,
    -sumOver(ofKind(rows, "refund", "dispute"), (row) => (row.askedBy ? 0n : row.objectAmountMinor)),
  );
  const returnedMinor = paidMinor - refundableMinor(sale, asked) + amountMinor;

  return transfers.flatMap((transfer) => {
    const isFirst = transfers.find((row) => row.stripeAccountId === transfer.stripeAccountId) === transfer;
    const fees = ofKind(rows, "application_fee", "fee_refund").filter(
      (row) => isFirst && row.stripeAccountId === transfer.stripeAccountId && row.currency === transfer.currency,
    );
    const reversals = ofKind(rows, "reversal").filter(({ objectId }) => objectId === transfer.objectId);
    // What a refund or a lost dispute took back is still part of the share that later refunds are counted on.
    const neverTheirs = reversals.filter(
      (row) => sale.reasons.get(row.id) === "fee" || sale.reasons.get(row.id) === "sale",
    );
    const shareMinor = -totalOf([transfer, ...ofKind(fees, "application_fee"), ...neverTheirs]);

    // One that Stripe refused has become a debt.
    const unlisted = asked.filter(
      ({ id, transferId, state }) =>
        transferId === transfer.objectId && state !== "abandoned" && !rows.some(({ askedBy }) => askedBy === id),
    );
    const takenMinor = totalOf([...unlisted, ...reversals.filter((row) => row.askedBy)]);
    const dueMinor = (shareMinor * returnedMinor) / paidMinor - (shareMinor * elsewhereMinor) / paidMinor - takenMinor;
    const heldMinor = -totalOf([transfer, ...fees, ...reversals, ...unlisted]);
    const { objectId: transferId, sellerId, currency } = transfer;
    const reversedMinor = least(least(dueMinor, heldMinor), -totalOf([transfer, ...reversals]));
    return reversedMinor > 0n ? { transferId, sellerId, currency, amountMinor: reversedMinor } : [];
  });
}
