import type { disputeStates } from "@moneyspine/contract";
import type { Money } from "@moneyspine/money";
import type Stripe from "stripe";
import { fromUnixSeconds, unixSeconds } from "../platform/clock.ts";
import { byId } from "../platform/database/paging.ts";
import { nearestFromStripe } from "./amounts.ts";
import { balanceTransactionsOf, type BalanceTransaction } from "./balance-transactions.ts";
import { call, listAll, nullIfMissing } from "./call.ts";
import { createdSince, stripeId } from "./fields.ts";
import type { Runtime } from "./runtime.ts";

export interface DisputeSnapshot {
  providerDisputeId: string;
  state: (typeof disputeStates)[number];
  reason: string;
  amount: Money;
  respondBy: Date | null;
  openedAt: Date;
  transactions: BalanceTransaction[];
}

/** A status that is not listed counts as open, which is the one that stops refunds and asks for a person. */
const disputeStateOf: Partial<Record<string, DisputeSnapshot["state"]>> = {
  warning_needs_response: "inquiry",
  warning_under_review: "inquiry",
  warning_closed: "closed",
  prevented: "closed",
  won: "won",
  lost: "lost",
};

export const stateOfDispute = ({ status }: Stripe.Dispute) => disputeStateOf[status] ?? "open";

export function toDisputeSnapshot(dispute: Stripe.Dispute): DisputeSnapshot {
  const dueBy = dispute.evidence_details.due_by;
  return {
    providerDisputeId: dispute.id,
    state: stateOfDispute(dispute),
    reason: dispute.reason,
    amount: nearestFromStripe(dispute.amount, dispute.currency),
    respondBy: dueBy ? fromUnixSeconds(dueBy) : null,
    openedAt: fromUnixSeconds(dispute.created),
    transactions: balanceTransactionsOf(dispute, ...dispute.balance_transactions),
  };
}

export async function chargeOfDispute(runtime: Runtime, id: string): Promise<string | null> {
  return stripeId((await call(runtime, (sdk) => sdk.v1.disputes.retrieve(id)).catch(nullIfMissing))?.charge);
}

export async function disputeIdsSince(runtime: Runtime, since: Date): Promise<string[]> {
  const created = createdSince(since);
  return (await listAll(runtime, (sdk, paging) => sdk.v1.disputes.list({ created, ...paging }))).map(byId);
}

/** How each dispute that was opened between two times stands now. */
export async function disputeStatesBetween(runtime: Runtime, from: Date, through: Date) {
  const created = { gte: unixSeconds(from), lte: unixSeconds(through) };
  const disputes = await listAll(runtime, (sdk, paging) => sdk.v1.disputes.list({ created, ...paging }));
  return new Map(disputes.map((dispute) => [dispute.id, stateOfDispute(dispute)]));
}

export async function findFraudWarning(runtime: Runtime, id: string) {
  const warning = await call(runtime, (sdk) => sdk.v1.radar.earlyFraudWarnings.retrieve(id)).catch(nullIfMissing);
  return warning && { id, chargeId: stripeId(warning.charge), fraudType: warning.fraud_type };
}

export async function fraudWarningIdsSince(runtime: Runtime, since: Date): Promise<string[]> {
  const created = createdSince(since);
  return (await listAll(runtime, (sdk, paging) => sdk.v1.radar.earlyFraudWarnings.list({ created, ...paging }))).map(
    byId,
  );
}
