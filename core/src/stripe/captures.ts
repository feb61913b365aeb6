import type Stripe from "stripe";
import { fromStripe } from "./amounts.ts";
import { feeActivityOf } from "./application-fees.ts";
import { balanceTransactionsOf, type BalanceTransaction } from "./balance-transactions.ts";
import { call, nullIfMissing } from "./call.ts";
import { expanded } from "./fields.ts";
import { claimedRow } from "./metadata.ts";
import type { Runtime } from "./runtime.ts";
import { transferActivityOf, type TransferActivity } from "./transfers.ts";

/** What Stripe did by itself with a destination charge. `concluded` is false while more is to come. */
export type DestinationTransfer = TransferActivity & { concluded: boolean };

/** What capturing a charge made at Stripe. That can be up to an hour after the buyer has paid. */
export interface Capture {
  chargeId: string;
  /** The payment attempt that the charge's metadata names. */
  claimedAttemptId: string | null;
  transactions: BalanceTransaction[];
  /** Empty unless it was asked for. */
  destination: DestinationTransfer;
}

const noActivity: TransferActivity = { snapshots: [], transactions: [] };

/** The fields of a charge that `toCapture` needs expanded. A shop with no sellers may lack the right to read the last two. */
export const captureFields = (isDestination: boolean) => [
  "balance_transaction",
  ...(isDestination ? ["transfer.balance_transaction", "application_fee.balance_transaction"] : []),
];

export async function readCapture(runtime: Runtime, chargeId: string, isDestination: boolean): Promise<Capture> {
  const expand = captureFields(isDestination);
  return toCapture(runtime, await call(runtime, (sdk) => sdk.v1.charges.retrieve(chargeId, { expand })), isDestination);
}

export const findCapture = (runtime: Runtime, chargeId: string) =>
  readCapture(runtime, chargeId, true).catch(nullIfMissing);

/** It calls Stripe again only if something has come back of the transfer or the fee. */
export async function toCapture(runtime: Runtime, charge: Stripe.Charge, isDestination: boolean): Promise<Capture> {
  return {
    chargeId: charge.id,
    claimedAttemptId: claimedRow(runtime, charge, "attempt"),
    transactions: balanceTransactionsOf(charge, charge.balance_transaction),
    destination: isDestination ? await destinationTransferOf(runtime, charge) : { ...noActivity, concluded: false },
  };
}

async function destinationTransferOf(runtime: Runtime, charge: Stripe.Charge): Promise<DestinationTransfer> {
  const [transfer, fee] = [expanded(charge.transfer ?? null), expanded(charge.application_fee)];
  // Stripe skips the transfer when the seller can no longer receive it, and clears this field to say so.
  if (transfer === null) return { ...noActivity, concluded: !charge.transfer_data };
  const minor = (units: number) => fromStripe(units, charge.currency).amountMinor;
  const feeMinor = minor(charge.application_fee_amount ?? 0);
  const parts = [
    await transferActivityOf(runtime, transfer, {
      presentmentMinor: minor(charge.amount_captured || charge.amount),
      sourceChargeId: charge.id,
    }),
    fee ? await feeActivityOf(runtime, fee, feeMinor) : noActivity,
  ];
  return {
    // Stripe reverses the transfer of a debit that has bounced, with no refund to name as the cause.
    snapshots: parts
      .flatMap(({ snapshots }) => snapshots)
      .map((each) => ({ ...each, expected: each.expected || charge.status === "failed" })),
    transactions: parts.flatMap(({ transactions }) => transactions),
    concluded: fee !== null || feeMinor === 0n,
  };
}
