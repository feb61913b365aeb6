import { fromStripe } from "./amounts.ts";
import { balanceTransactionsOf } from "./balance-transactions.ts";
import { call, listAll, nullIfMissing } from "./call.ts";
import { stripeId } from "./fields.ts";
import type { Runtime } from "./runtime.ts";
import { readTransferActivity, toTransferSnapshot, type TransferActivity } from "./transfers.ts";

const noActivity: TransferActivity = { snapshots: [], transactions: [] };

/** What Stripe did by itself with a destination charge. `concluded` is false while more is to come. */
export async function readDestinationTransfer(
  runtime: Runtime,
  chargeId: string,
  chargedMinor: bigint,
): Promise<TransferActivity & { concluded: boolean }> {
  const charge = await call(runtime, (sdk) => sdk.v1.charges.retrieve(chargeId));
  const [transferId, feeId] = [stripeId(charge.transfer), stripeId(charge.application_fee)];
  // Stripe skips the transfer when the seller can no longer receive it, and clears this field to say so.
  if (transferId === null) return { ...noActivity, concluded: !charge.transfer_data };
  const transfer = await readTransferActivity(runtime, transferId, {
    presentmentMinor: chargedMinor,
    sourceChargeId: chargeId,
  });
  const feeMinor = fromStripe(charge.application_fee_amount ?? 0, charge.currency).amountMinor;
  const fee = feeId === null ? noActivity : await readFeeActivity(runtime, feeId, feeMinor);
  return {
    snapshots: [...transfer.snapshots, ...fee.snapshots],
    transactions: [...transfer.transactions, ...fee.transactions],
    concluded: feeId !== null || feeMinor === 0n,
  };
}

async function readFeeActivity(runtime: Runtime, id: string, presentmentMinor: bigint): Promise<TransferActivity> {
  const fee = await call(runtime, (sdk) => sdk.v1.applicationFees.retrieve(id, { expand: ["balance_transaction"] }));
  const expand = ["data.balance_transaction"];
  const refunds =
    fee.amount_refunded > 0
      ? await listAll(runtime, (sdk, paging) => sdk.v1.applicationFees.listRefunds(id, { expand, ...paging }))
      : [];
  return {
    snapshots: [
      { ...toTransferSnapshot(runtime, "application_fee", fee), presentmentMinor },
      ...refunds.map((refund) => toTransferSnapshot(runtime, "fee_refund", refund, id)),
    ],
    transactions: [fee, ...refunds].flatMap((part) => balanceTransactionsOf({ ...part, id }, part.balance_transaction)),
  };
}

export async function chargeOfApplicationFee(runtime: Runtime, id: string): Promise<string | null> {
  const fee = await call(runtime, (sdk) => sdk.v1.applicationFees.retrieve(id)).catch(nullIfMissing);
  return stripeId(fee?.originating_transaction);
}
