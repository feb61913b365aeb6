import type { transferTypes } from "@moneyspine/contract";
import type { Money } from "@moneyspine/money";
import type Stripe from "stripe";
import { fromUnixSeconds } from "../platform/clock.ts";
import { fromStripe, toStripe } from "./amounts.ts";
import { balanceTransactionsOf, type BalanceTransaction } from "./balance-transactions.ts";
import { call, listAll, nullIfMissing } from "./call.ts";
import { expanded, stripeId } from "./fields.ts";
import { claimedRow, metadataFor } from "./metadata.ts";
import type { Runtime } from "./runtime.ts";
import { whileKeyLived, type Write } from "./write.ts";

/** A transfer, a reversal, an application fee or its refund, as Stripe has it. None of them ever changes. */
export interface TransferSnapshot {
  type: (typeof transferTypes)[number];
  providerId: string;
  parentProviderId: string | null;
  settlement: Money;
  /** Its amount in the order's currency, if that does not follow from a parent. */
  presentmentMinor?: bigint;
  /** For a fee refund: what it and those before it returned together, in the order's currency. */
  returnedSoFarMinor?: bigint;
  sourceChargeId?: string;
  claimedId: string | null;
  /** False for a reversal that neither we nor a refund asked for. */
  expected: boolean;
  createdAt: Date;
}

export interface TransferActivity {
  snapshots: TransferSnapshot[];
  transactions: BalanceTransaction[];
}

export function toTransferSnapshot(
  runtime: Runtime,
  type: TransferSnapshot["type"],
  object: { id: string; amount: number; currency: string; created: number; metadata?: Stripe.Metadata | null },
  parentProviderId: string | null = null,
): TransferSnapshot {
  return {
    type,
    providerId: object.id,
    parentProviderId,
    settlement: fromStripe(object.amount, object.currency),
    claimedId: claimedRow(runtime, object, "transfer"),
    expected: true,
    createdAt: fromUnixSeconds(object.created),
  };
}

export interface TransferRequest {
  transferId: string;
  sellerId: string;
  orderId: string | null;
  presentmentMinor: bigint;
  settlement: Money;
  /** Undefined for a reversal. */
  to: { accountId: string; sourceChargeId: string | null } | undefined;
}

const withTransaction = { expand: ["balance_transaction"] };

export function transferParams(
  runtime: Runtime,
  { transferId, sellerId, orderId, presentmentMinor, settlement, to }: TransferRequest,
): object {
  const { amount, currency } = toStripe(settlement);
  const metadata = metadataFor(runtime, {
    transfer: transferId,
    seller: sellerId,
    presentmentAmount: String(presentmentMinor),
    order: orderId,
  });
  if (!to) return { amount, metadata, ...withTransaction } satisfies Stripe.TransferCreateReversalParams;
  return {
    amount,
    currency,
    destination: to.accountId,
    source_transaction: to.sourceChargeId ?? undefined,
    metadata,
    ...withTransaction,
  } satisfies Stripe.TransferCreateParams;
}

/** A transfer, or with `parentId` a reversal of that transfer. */
export function transferWrite(
  runtime: Runtime,
  transferId: string,
  stored: unknown,
  parentId: string | null,
): Write<TransferActivity> {
  const params = stored as Stripe.TransferCreateParams;
  const type = parentId ? "reversal" : "transfer";
  type Made = Stripe.Transfer | Stripe.TransferReversal;
  const activityOf = (made: Made): TransferActivity => ({
    snapshots: [toTransferSnapshot(runtime, type, made, parentId)],
    // A list gives only its id, and so does a call that an earlier release wrote down.
    transactions:
      typeof made.balance_transaction === "string"
        ? []
        : balanceTransactionsOf({ ...made, id: parentId ?? made.id }, made.balance_transaction),
  });
  return {
    async send(key) {
      // guard: transfer-key
      const idempotencyKey = key;
      const made = await call<Made>(runtime, ({ v1: { transfers } }) =>
        parentId
          ? transfers.createReversal(parentId, params, { idempotencyKey })
          : transfers.create(params, { idempotencyKey }),
      );
      return activityOf(made);
    },
    async find(attemptedAt) {
      const all = await listAll<Made>(runtime, ({ v1: { transfers } }, paging) =>
        parentId
          ? transfers.listReversals(parentId, paging)
          : transfers.list({ destination: params.destination, created: whileKeyLived(attemptedAt), ...paging }),
      );
      // guard: transfer-looked-for
      const made = all.find(
        (each) => claimedRow(runtime, each, "transfer") === transferId && each.amount === params.amount,
      );
      return made && activityOf(made);
    },
  };
}

/** Who made a transfer, and for what. */
export interface TransferOrigin extends Pick<
  TransferSnapshot,
  "providerId" | "claimedId" | "settlement" | "createdAt"
> {
  accountId: string;
  sourceChargeId: string | null;
  /** Stripe made it by itself, for its source, which is a destination charge. */
  isDestinationTransfer: boolean;
  claimedSellerId: string | null;
  claimedOrderId: string | null;
  claimedPresentmentMinor: bigint | null;
}

export async function findTransferOrigin(runtime: Runtime, id: string): Promise<TransferOrigin | null> {
  const expand = ["source_transaction"];
  const transfer = await call(runtime, (sdk) => sdk.v1.transfers.retrieve(id, { expand })).catch(nullIfMissing);
  if (!transfer) return null;
  const source = expanded(transfer.source_transaction);
  const presentment = claimedRow(runtime, transfer, "presentmentAmount") ?? "";
  return {
    ...toTransferSnapshot(runtime, "transfer", transfer),
    accountId: stripeId(transfer.destination) ?? "",
    sourceChargeId: stripeId(source),
    isDestinationTransfer: stripeId(source?.transfer) === id,
    claimedSellerId: claimedRow(runtime, transfer, "seller"),
    claimedOrderId: claimedRow(runtime, transfer, "order"),
    claimedPresentmentMinor: /^\d{1,18}$/.test(presentment) ? BigInt(presentment) : null,
  };
}

/** A transfer with all of its reversals. */
export async function readTransferActivity(runtime: Runtime, id: string): Promise<TransferActivity> {
  return transferActivityOf(runtime, await call(runtime, (sdk) => sdk.v1.transfers.retrieve(id, withTransaction)));
}

export async function transferActivityOf(
  runtime: Runtime,
  transfer: Stripe.Transfer,
  known: Pick<TransferSnapshot, "presentmentMinor" | "sourceChargeId"> = {},
): Promise<TransferActivity> {
  const { id } = transfer;
  const expand = ["data.balance_transaction"];
  const reversals =
    transfer.amount_reversed > 0
      ? await listAll(runtime, (sdk, paging) => sdk.v1.transfers.listReversals(id, { expand, ...paging }))
      : [];
  return {
    snapshots: [
      { ...toTransferSnapshot(runtime, "transfer", transfer), ...known },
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
