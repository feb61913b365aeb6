import type { Money } from "@moneyspine/money";
import type Stripe from "stripe";
import { fromUnixSeconds } from "../platform/clock.ts";
import { fromStripe, toStripe } from "./amounts.ts";
import { call, listAll, nullIfMissing } from "./call.ts";
import { stripeId } from "./fields.ts";
import { claimedRow, metadataFor } from "./metadata.ts";
import type { Runtime } from "./runtime.ts";
import type { Write } from "./write.ts";

export interface RefundSnapshot {
  providerRefundId: string;
  state: "pending" | "succeeded" | "failed";
  amount: Money;
  /** When the money left, if it has. Stripe takes it while a refund is still pending. */
  sentAt: Date | null;
  failureMessage: string | null;
  /** The refund of ours that its metadata names. */
  claimedId: string | null;
  createdAt: Date;
}

export interface ChargeRefundRequest {
  refundId: string;
  orderId: string;
  chargeId: string;
  amount: Money;
  /** For a destination charge: take the seller's share back in the same call, with or without returning our fee. */
  reversal: { refundsFee: boolean } | undefined;
}

export function refundParams(
  runtime: Runtime,
  { refundId, orderId, chargeId, amount, reversal }: ChargeRefundRequest,
): object {
  return {
    charge: chargeId,
    amount: toStripe(amount).amount,
    metadata: metadataFor(runtime, { order: orderId, refund: refundId }),
    ...(reversal && { reverse_transfer: true, refund_application_fee: reversal.refundsFee }),
  } satisfies Stripe.RefundCreateParams;
}

/** The same refund at the platform's cost alone, or undefined if it already is. */
export function withoutReversal(stored: unknown): object | undefined {
  const { reverse_transfer: reverses, refund_application_fee: _, ...plain } = stored as Stripe.RefundCreateParams;
  return reverses ? plain : undefined;
}

export function refundWrite(runtime: Runtime, refundId: string, stored: unknown): Write<RefundSnapshot> {
  const params = stored as Stripe.RefundCreateParams;
  return {
    async send(key) {
      // guard: refund-key
      const idempotencyKey = key;
      return toRefundSnapshot(runtime, await call(runtime, (sdk) => sdk.v1.refunds.create(params, { idempotencyKey })));
    },
    async find() {
      const all = await listAll(runtime, (sdk, paging) => sdk.v1.refunds.list({ charge: params.charge, ...paging }));
      // guard: refund-looked-for
      const made = all.find(
        (each) => claimedRow(runtime, each, "refund") === refundId && each.amount === params.amount,
      );
      return made && toRefundSnapshot(runtime, made);
    },
  };
}

export async function chargeOfRefund(runtime: Runtime, id: string): Promise<string | null> {
  return stripeId((await call(runtime, (sdk) => sdk.v1.refunds.retrieve(id)).catch(nullIfMissing))?.charge);
}

export function toRefundSnapshot(runtime: Runtime, refund: Stripe.Refund): RefundSnapshot {
  const failed = refund.status === "failed" || refund.status === "canceled";
  const createdAt = fromUnixSeconds(refund.created);
  return {
    providerRefundId: refund.id,
    state: failed ? "failed" : refund.status === "succeeded" ? "succeeded" : "pending",
    amount: fromStripe(refund.amount, refund.currency),
    sentAt: refund.balance_transaction || refund.status === "succeeded" ? createdAt : null,
    failureMessage: failed ? (refund.failure_reason ?? refund.status) : null,
    claimedId: claimedRow(runtime, refund, "refund"),
    createdAt,
  };
}
