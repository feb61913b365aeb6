import { money } from "@moneyspine/money";
import type Stripe from "stripe";
import { balanceTransactionsOf, type BalanceTransaction } from "./balance-transactions.ts";
import { call, listAll, nullIfMissing } from "./call.ts";
import { toDisputeSnapshot, type DisputeSnapshot } from "./disputes.ts";
import { stripeId } from "./fields.ts";
import { toRefundSnapshot, type RefundSnapshot } from "./refunds.ts";
import type { Runtime } from "./runtime.ts";

/** All that has happened to a charge since it was captured. Each list is whole, and oldest first. */
export interface ChargeSnapshot {
  refunds: RefundSnapshot[];
  disputes: DisputeSnapshot[];
  /** Those of the charge and its refunds. A dispute has its own. */
  transactions: BalanceTransaction[];
}

export async function readCharge(runtime: Runtime, id: string): Promise<ChargeSnapshot> {
  const transactions = ["balance_transaction", "failure_balance_transaction"];
  const expand = transactions.map((field) => `data.${field}`);
  const charge = await call(runtime, (sdk) =>
    sdk.v1.charges.retrieve(id, { expand: [...transactions, ...expand.map((field) => `refunds.${field}`)] }),
  );
  // A charge holds only its newest refunds.
  const refunds =
    charge.refunds?.has_more === false
      ? charge.refunds.data.toReversed()
      : await listAll(runtime, (sdk, paging) => sdk.v1.refunds.list({ charge: id, expand, ...paging }));
  const disputes = charge.disputed
    ? await listAll(runtime, (sdk, paging) => sdk.v1.disputes.list({ charge: id, ...paging }))
    : [];
  return {
    refunds: refunds.map((refund) => toRefundSnapshot(runtime, refund)),
    disputes: [...disputes.map(toDisputeSnapshot), ...bounceOf(charge)],
    transactions: [
      ...balanceTransactionsOf(charge, charge.balance_transaction),
      ...refunds.flatMap((refund) =>
        balanceTransactionsOf(refund, refund.balance_transaction, refund.failure_balance_transaction),
      ),
    ],
  };
}

/** A bank debit that fails after it was credited takes the money back for good, as a lost dispute does. */
function bounceOf(charge: Stripe.Charge): DisputeSnapshot[] {
  return balanceTransactionsOf(charge, charge.failure_balance_transaction).map((transaction) => ({
    providerDisputeId: transaction.id,
    state: "lost",
    reason: "payment_failed",
    amount: money(-transaction.objectAmountMinor, transaction.objectCurrency),
    respondBy: null,
    openedAt: transaction.occurredAt,
    transactions: [transaction],
  }));
}

export async function paymentIntentOfCharge(runtime: Runtime, id: string): Promise<string | null> {
  return stripeId((await call(runtime, (sdk) => sdk.v1.charges.retrieve(id)).catch(nullIfMissing))?.payment_intent);
}
