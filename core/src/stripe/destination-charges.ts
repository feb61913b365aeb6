import { fromStripe } from "./amounts.ts";
import { readFeeActivity } from "./application-fees.ts";
import { call } from "./call.ts";
import { stripeId } from "./fields.ts";
import type { Runtime } from "./runtime.ts";
import { readTransferActivity, type TransferActivity } from "./transfers.ts";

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
    // Stripe reverses the transfer of a debit that has bounced, with no refund to name as the cause.
    snapshots: [...transfer.snapshots, ...fee.snapshots].map((each) => ({
      ...each,
      expected: each.expected || charge.status === "failed",
    })),
    transactions: [...transfer.transactions, ...fee.transactions],
    concluded: feeId !== null || feeMinor === 0n,
  };
}
