import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { book } from "../balance/transactions.ts";
import { emit } from "../events/emit.ts";
import { get, linked, type World } from "../world/world.ts";

export const refundOutcomes = ["succeeded", "failed", "canceled"] as const;

export function finishRefund(world: World, refundId: string, outcome: (typeof refundOutcomes)[number]): Stripe.Refund {
  const refund = get(world, "refund", refundId);
  const { status } = refund;
  if (status !== "pending" && !(status === "succeeded" && outcome === "failed")) {
    throw invalid(`${refund.id} is ${status} and cannot become ${outcome}.`);
  }
  refund.status = outcome;
  delete refund.pending_reason;
  if (outcome !== "succeeded") {
    refund.failure_reason = outcome === "failed" ? "expired_or_canceled_card" : "merchant_request";
    returnFunds(world, refund);
  }
  emit(world, "refund.updated", refund, { status });
  if (outcome === "failed") emit(world, "refund.failed", refund);
  return refund;
}

function returnFunds(world: World, refund: Stripe.Refund): void {
  const taken = linked(world, "balance_transaction", refund.balance_transaction);
  refund.failure_balance_transaction = book(world, {
    amount: -taken.amount,
    currency: taken.currency,
    description: "REFUND FAILURE",
    exchange_rate: taken.exchange_rate,
    reporting_category: "refund_failure",
    source: refund.id,
    type: "refund_failure",
  }).id;
  const charge = linked(world, "charge", refund.charge);
  charge.amount_refunded -= refund.amount;
  charge.refunded = false;
}
