import type { payoutStates } from "@moneyspine/contract";
import type { Money } from "@moneyspine/money";
import type Stripe from "stripe";
import { fromUnixSeconds } from "../platform/clock.ts";
import { fromStripe } from "./amounts.ts";
import { balanceTransactionsOf } from "./balance-transactions.ts";
import { call, listAll, nullIfMissing } from "./call.ts";
import { createdSince } from "./fields.ts";
import type { Runtime } from "./runtime.ts";

/** Money on its way from a Stripe balance to a bank. */
export interface PayoutSnapshot {
  id: string;
  state: (typeof payoutStates)[number];
  amount: Money;
  /** Whether Stripe can list the balance transactions that it paid out. A manual payout has none. */
  lines: "none" | "awaited" | "ready";
  failureCode: string | null;
  arrivesAt: Date;
  createdAt: Date;
}

export const payoutEventTypes = ["created", "updated", "paid", "failed", "canceled"].map(
  (change) => `payout.${change}`,
);

function toPayoutSnapshot(payout: Stripe.Payout): PayoutSnapshot {
  const { status, reconciliation_status: reconciliation } = payout;
  const hasLines = payout.automatic && reconciliation !== "not_applicable";
  return {
    id: payout.id,
    state: status === "paid" ? "paid" : status === "failed" || status === "canceled" ? "failed" : "pending",
    amount: fromStripe(payout.amount, payout.currency),
    lines: hasLines ? (reconciliation === "completed" ? "ready" : "awaited") : "none",
    failureCode: payout.failure_code,
    arrivesAt: fromUnixSeconds(payout.arrival_date),
    createdAt: fromUnixSeconds(payout.created),
  };
}

/** A payout of the platform's, or of a connected account's. */
export async function findPayout(runtime: Runtime, id: string, stripeAccount?: string): Promise<PayoutSnapshot | null> {
  const payout = await call(runtime, (sdk) => sdk.v1.payouts.retrieve(id, {}, { stripeAccount })).catch(nullIfMissing);
  return payout && toPayoutSnapshot(payout);
}

export async function listPayouts(runtime: Runtime, since: Date, stripeAccount?: string): Promise<PayoutSnapshot[]> {
  const created = createdSince(since);
  const payouts = await listAll(runtime, (sdk, paging) =>
    sdk.v1.payouts.list({ created, ...paging }, { stripeAccount }),
  );
  return payouts.map(toPayoutSnapshot);
}

export async function readPlatformPayout(runtime: Runtime, id: string) {
  const expand = ["balance_transaction", "failure_balance_transaction"];
  const payout = await call(runtime, (sdk) => sdk.v1.payouts.retrieve(id, { expand }));
  return {
    ...toPayoutSnapshot(payout),
    transactions: balanceTransactionsOf(payout, payout.balance_transaction, payout.failure_balance_transaction),
  };
}
