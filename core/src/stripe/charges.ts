import type Stripe from "stripe";
import { fromUnixSeconds } from "../platform/clock.ts";
import type { Dispute } from "../refunds/disputes/dispute.ts";
import type { DisputeSnapshot } from "../refunds/disputes/record.ts";
import { nearestFromStripe } from "./amounts.ts";
import { balanceTransactionsOf } from "./balance-transactions.ts";
import { allAtStripe, askStripe } from "./client.ts";
import { toRefundSnapshot } from "./refunds.ts";
import type { Runtime } from "./runtime.ts";

/** A status that is not listed counts as open, which is the one that stops refunds and asks for a person. */
const disputeStateOf: Partial<Record<string, Dispute["state"]>> = {
  warning_needs_response: "inquiry",
  warning_under_review: "inquiry",
  warning_closed: "closed",
  prevented: "closed",
  won: "won",
  lost: "lost",
};

/** A charge's refunds and disputes, each list whole and oldest first, and the movements of the charge and its refunds. */
export async function readCharge({ stripe, installation }: Runtime, id: string) {
  const charge = await askStripe(stripe.v1.charges.retrieve(id, { expand: ["balance_transaction"] }));
  const expand = ["data.balance_transaction", "data.failure_balance_transaction"];
  const refunds = await allAtStripe((paging) => stripe.v1.refunds.list({ charge: id, expand, ...paging }));
  const disputes = charge.disputed
    ? await allAtStripe((paging) => stripe.v1.disputes.list({ charge: id, ...paging }))
    : [];
  return {
    refunds: refunds.map((refund) => toRefundSnapshot(installation.id, refund)),
    disputes: disputes.map(toDisputeSnapshot),
    transactions: [
      ...balanceTransactionsOf(charge, charge.balance_transaction),
      ...refunds.flatMap((refund) =>
        balanceTransactionsOf(refund, refund.balance_transaction, refund.failure_balance_transaction),
      ),
    ],
  };
}

function toDisputeSnapshot(dispute: Stripe.Dispute): DisputeSnapshot {
  const dueBy = dispute.evidence_details.due_by;
  return {
    providerDisputeId: dispute.id,
    state: disputeStateOf[dispute.status] ?? "open",
    reason: dispute.reason,
    amount: nearestFromStripe(dispute.amount, dispute.currency),
    respondBy: dueBy ? fromUnixSeconds(dueBy) : null,
    openedAt: fromUnixSeconds(dispute.created),
    transactions: balanceTransactionsOf(dispute, ...dispute.balance_transactions),
  };
}
