import { money } from "@moneyspine/money";
import type Stripe from "stripe";
import { fromUnixSeconds } from "../platform/clock.ts";
import type { RefundSnapshot } from "../refunds/record.ts";
import type { Refund } from "../refunds/refund.ts";
import { fromStripe, toStripe } from "./amounts.ts";
import { askStripe } from "./client.ts";
import { claimedRow, metadataKeys } from "./metadata.ts";
import type { Runtime } from "./runtime.ts";

export function refundParams(installationId: string, chargeId: string, refund: Refund): Stripe.RefundCreateParams {
  return {
    charge: chargeId,
    amount: toStripe(money(refund.externalMinor, refund.currency)).amount,
    metadata: {
      [metadataKeys.installation]: installationId,
      [metadataKeys.order]: refund.orderId,
      [metadataKeys.refund]: refund.id,
    },
  };
}

export async function createRefund(
  { stripe, installation }: Runtime,
  params: unknown,
  idempotencyKey: string,
): Promise<RefundSnapshot> {
  return toRefundSnapshot(
    installation.id,
    await askStripe(stripe.v1.refunds.create(params as Stripe.RefundCreateParams, { idempotencyKey })),
  );
}

export function toRefundSnapshot(installationId: string, refund: Stripe.Refund): RefundSnapshot {
  const failed = refund.status === "failed" || refund.status === "canceled";
  const createdAt = fromUnixSeconds(refund.created);
  return {
    providerRefundId: refund.id,
    state: failed ? "failed" : refund.status === "succeeded" ? "succeeded" : "pending",
    amount: fromStripe(refund.amount, refund.currency),
    sentAt: refund.balance_transaction || refund.status === "succeeded" ? createdAt : null,
    failureMessage: failed ? (refund.failure_reason ?? refund.status) : null,
    claimedId: claimedRow(installationId, refund, "refund"),
    createdAt,
  };
}

export const reversesTransfer = (params: unknown) => (params as Stripe.RefundCreateParams).reverse_transfer === true;
