import type Stripe from "stripe";
import { z } from "zod";
import { connectedBalance } from "../accounts/balance.ts";
import { invalid } from "../api/errors.ts";
import { page, type Paging } from "../api/paging.ts";
import { boolean, integer, metadata, text } from "../api/params.ts";
import { feeOf, feeShare, refundFee, worthToSeller } from "../application-fees/refund.ts";
import { formatAmount } from "../balance/currencies.ts";
import { shareOf } from "../balance/shares.ts";
import { book } from "../balance/transactions.ts";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import { follow, get, insert, linked, where, type World } from "../world/world.ts";
import { costToSeller, refundPayment } from "./seller-payment.ts";

export const reversalParams = z
  .strictObject({ amount: integer(z.int().min(1)), description: text(), metadata, refund_application_fee: boolean })
  .partial();

/** A reversal that has been checked and has had no effect yet. */
export interface ReversalPlan {
  transfer: Stripe.Transfer;
  amount: number;
  feeRefund?: { fee: Stripe.ApplicationFee; amount: number };
}

export function createReversal(
  world: World,
  params: z.output<typeof reversalParams>,
  transferId: string,
): Stripe.TransferReversal {
  const transfer = get(world, "transfer", transferId);
  const left = unreversed(transfer);
  const { amount = left } = params;
  if (amount > left) throw invalid(`Only ${formatAmount(left, transfer.currency)} is left to reverse.`, "amount");
  const charge = follow(world, "charge", transfer.source_transaction);
  const refundsFee = params.refund_application_fee && charge?.transfer === transfer.id;
  const fee = refundsFee ? follow(world, "application_fee", charge.application_fee) : undefined;
  const share = fee ? feeShare(fee, transfer.amount, transfer.amount_reversed, amount) : 0;
  const plan = { transfer, amount, feeRefund: fee && { fee, amount: share } };
  assertSellerCanFund(world, plan);
  return reverse(world, plan, { metadata: params.metadata ?? {} });
}

/** What `reverse_transfer` does for a refund of `refundAmount`. */
export function planRefundReversal(
  world: World,
  charge: Stripe.Charge,
  refundAmount: number,
  refundsFee = false,
): ReversalPlan {
  const transfer = follow(world, "transfer", charge.transfer);
  if (!transfer) throw invalid(`Charge ${charge.id} has no transfer to reverse.`, "reverse_transfer");
  const fee = refundsFee ? feeOf(world, charge) : follow(world, "application_fee", charge.application_fee);
  const part = shareOf(transfer.amount, charge.amount, charge.amount_refunded, refundAmount);
  const amount = Math.min(part, unreversed(transfer));
  const share = fee ? feeShare(fee, charge.amount, charge.amount_refunded, refundAmount) : 0;
  // The seller need only hold what the sale left them, so a fee that is kept can take them below zero.
  const plan = { transfer, amount, feeRefund: fee && { fee, amount: share } };
  assertSellerCanFund(world, plan);
  return refundsFee ? plan : { transfer, amount };
}

function unreversed(transfer: Stripe.Transfer): number {
  if (transfer.reversed) throw invalid(`The transfer ${transfer.id} is already fully reversed.`);
  return transfer.amount - transfer.amount_reversed;
}

function assertSellerCanFund(world: World, { transfer, amount, feeRefund }: ReversalPlan): void {
  const seller = linked(world, "account", transfer.destination);
  const cost = costToSeller(world, transfer, amount);
  const returned = feeRefund ? worthToSeller(world, feeRefund.fee, feeRefund.amount).amount : 0;
  if ((connectedBalance(world, seller.id)[cost.currency] ?? 0) >= cost.amount - returned) return;
  const message =
    "The recipient of this transfer does not have sufficient funds in their Stripe balance to reverse it.";
  throw invalid(message, undefined, "balance_insufficient");
}

export function reverse(
  world: World,
  { transfer, amount, feeRefund }: ReversalPlan,
  origin: Partial<Pick<Stripe.TransferReversal, "metadata" | "source_refund">>,
): Stripe.TransferReversal {
  const { currency } = transfer;
  const { available_on } = linked(world, "balance_transaction", transfer.balance_transaction);
  const transaction = book(world, {
    amount,
    available_on,
    currency,
    reporting_category: "transfer_reversal",
    source: transfer.id,
    type: "transfer_refund",
  });
  const id = newId(world, "trr");
  const reversal = insert(world, "transfer_reversal", {
    id,
    object: "transfer_reversal",
    amount,
    balance_transaction: transaction.id,
    created: world.now,
    currency,
    destination_payment_refund: refundPayment(world, transfer, amount, id).id,
    metadata: {},
    source_refund: null,
    transfer: transfer.id,
    ...origin,
  });
  const previous = { amount_reversed: transfer.amount_reversed };
  transfer.amount_reversed += amount;
  transfer.reversed = transfer.amount_reversed === transfer.amount;
  transfer.reversals = listReversals(world, {}, transfer.id);
  emit(world, "transfer.reversed", transfer, previous);
  if (feeRefund?.amount) refundFee(world, feeRefund.fee, feeRefund.amount);
  return reversal;
}

export function listReversals(world: World, paging: Paging, id: string): Stripe.ApiList<Stripe.TransferReversal> {
  const { reversals } = get(world, "transfer", id);
  return page(reversals.url, where(world, "transfer_reversal", "transfer", id).toReversed(), paging);
}
