import { shareHalfUp, sumOver } from "@moneyspine/money";
import type Stripe from "stripe";
import { byId } from "../platform/database/paging.ts";
import { ProviderOutage } from "../platform/failures.ts";
import { balanceTransactionsOf, feeReturnedBy } from "./balance-transactions.ts";
import { call, listAll, nullIfMissing } from "./call.ts";
import { expanded, stripeId } from "./fields.ts";
import type { Runtime } from "./runtime.ts";
import { toTransferSnapshot, type TransferActivity } from "./transfers.ts";

/** An application fee with its refunds. `presentmentMinor` is the fee in the order's currency. */
export async function feeActivityOf(
  runtime: Runtime,
  fee: Stripe.ApplicationFee,
  presentmentMinor: bigint,
): Promise<TransferActivity> {
  const refunds = await refundsCountedIn(runtime, fee);
  const returnedMinor = shareHalfUp(presentmentMinor, BigInt(fee.amount_refunded), BigInt(fee.amount));
  const total = (some: Stripe.FeeRefund[]) => sumOver(some, ({ amount }) => BigInt(amount));
  function returnedBy(refund: Stripe.FeeRefund) {
    const transaction = expanded(refund.balance_transaction);
    if (!transaction) throw new ProviderOutage(`${refund.id} has no balance transaction yet`);
    return feeReturnedBy(transaction, fee);
  }
  return {
    snapshots: [
      { ...toTransferSnapshot(runtime, "application_fee", fee), presentmentMinor },
      ...refunds.map((refund, index) => ({
        ...toTransferSnapshot(runtime, "fee_refund", { ...refund, ...returnedBy(refund), id: refund.id }, fee.id),
        returnedSoFarMinor: shareHalfUp(returnedMinor, total(refunds.slice(0, index + 1)), total(refunds)),
      })),
    ],
    transactions: [
      ...balanceTransactionsOf(fee, fee.balance_transaction),
      ...refunds.flatMap((refund) => balanceTransactionsOf(returnedBy(refund), refund.balance_transaction)),
    ],
  };
}

/** The refunds that `amount_refunded` counts, oldest first. One made since the fee was read is left to its own event. */
async function refundsCountedIn(runtime: Runtime, fee: Stripe.ApplicationFee): Promise<Stripe.FeeRefund[]> {
  if (fee.amount_refunded === 0) return [];
  const expand = ["data.balance_transaction"];
  const all = await listAll(runtime, (sdk, paging) =>
    sdk.v1.applicationFees.listRefunds(fee.id, { expand, ...paging }),
  );
  const embedded = new Set(fee.refunds.data.map(byId));
  return all.slice(0, all.findLastIndex(({ id }) => embedded.has(id)) + 1);
}

export async function chargeOfApplicationFee(runtime: Runtime, id: string): Promise<string | null> {
  const fee = await call(runtime, (sdk) => sdk.v1.applicationFees.retrieve(id)).catch(nullIfMissing);
  return stripeId(fee?.originating_transaction);
}
