import type Stripe from "stripe";
import type { TransferSnapshot } from "../marketplace/transfers/record.ts";
import type { Payment } from "../orders/payment.ts";
import { fromUnixSeconds } from "../platform/clock.ts";
import { fromStripe } from "./amounts.ts";
import { balanceTransactionsOf, type BalanceTransaction } from "./balance-transactions.ts";
import { allAtStripe, askStripe, stripeId } from "./client.ts";
import { claimedRow } from "./metadata.ts";
import type { Runtime } from "./runtime.ts";

interface StripeMovement {
  id: string;
  amount: number;
  currency: string;
  created: number;
  metadata?: Stripe.Metadata | null;
}

export interface TransferActivity {
  snapshots: TransferSnapshot[];
  transactions: BalanceTransaction[];
}

export function toTransferSnapshot(
  { installation }: Runtime,
  type: TransferSnapshot["type"],
  object: StripeMovement,
  parentProviderId: string | null = null,
): TransferSnapshot {
  return {
    type,
    providerId: object.id,
    parentProviderId,
    settlement: fromStripe(object.amount, object.currency),
    claimedId: claimedRow(installation.id, object, "transfer"),
    expected: true,
    createdAt: fromUnixSeconds(object.created),
  };
}

const expand = ["balance_transaction"];
const expandEach = ["data.balance_transaction"];

/** A transfer with all of its reversals. */
export async function readTransferAtStripe(
  runtime: Runtime,
  id: string,
  origin: Partial<TransferSnapshot> = {},
): Promise<TransferActivity> {
  const { transfers: atStripe } = runtime.stripe.v1;
  const transfer = await askStripe(atStripe.retrieve(id, { expand }));
  const reversals =
    transfer.amount_reversed > 0
      ? await allAtStripe((paging) => atStripe.listReversals(id, { expand: expandEach, ...paging }))
      : [];
  return {
    snapshots: [
      { ...toTransferSnapshot(runtime, "transfer", transfer), ...origin },
      ...reversals.map((reversal) => ({
        ...toTransferSnapshot(runtime, "reversal", reversal, id),
        expected: reversal.source_refund !== null,
      })),
    ],
    transactions: [transfer, ...reversals].flatMap((part) =>
      balanceTransactionsOf({ ...part, id }, part.balance_transaction),
    ),
  };
}

async function readFee(runtime: Runtime, id: string, presentmentMinor: bigint): Promise<TransferActivity> {
  const { applicationFees } = runtime.stripe.v1;
  const fee = await askStripe(applicationFees.retrieve(id, { expand }));
  const returned =
    fee.amount_refunded > 0
      ? await allAtStripe((paging) => applicationFees.listRefunds(id, { expand: expandEach, ...paging }))
      : [];
  return {
    snapshots: [
      { ...toTransferSnapshot(runtime, "application_fee", fee), presentmentMinor },
      ...returned.map((part) => toTransferSnapshot(runtime, "fee_refund", part, id)),
    ],
    transactions: [fee, ...returned].flatMap((part) =>
      balanceTransactionsOf({ ...part, id }, part.balance_transaction),
    ),
  };
}

/** What Stripe did by itself with a destination charge. `concluded` is false while more is to come. */
export async function readDestinationTransfer(
  runtime: Runtime,
  payment: Payment,
): Promise<TransferActivity & { concluded: boolean }> {
  const charge = await askStripe(runtime.stripe.v1.charges.retrieve(payment.providerChargeId));
  const [transferId, feeId] = [stripeId(charge.transfer), stripeId(charge.application_fee)];
  // Stripe skips the transfer when the seller can no longer receive it, and clears this field to say so.
  if (transferId === null) return { snapshots: [], transactions: [], concluded: !charge.transfer_data };

  const forwarded = await readTransferAtStripe(runtime, transferId, {
    presentmentMinor: payment.amountMinor,
    sourceChargeId: charge.id,
  });
  const feeMinor = fromStripe(charge.application_fee_amount ?? 0, charge.currency).amountMinor;
  const fee = feeId === null ? { snapshots: [], transactions: [] } : await readFee(runtime, feeId, feeMinor);
  return {
    snapshots: [...forwarded.snapshots, ...fee.snapshots],
    transactions: [...forwarded.transactions, ...fee.transactions],
    concluded: feeId !== null || feeMinor === 0n,
  };
}
