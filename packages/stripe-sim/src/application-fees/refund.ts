import type Stripe from "stripe";
import { z } from "zod";
import { invalid } from "../api/errors.ts";
import { page, type Paging } from "../api/paging.ts";
import { integer, metadata } from "../api/params.ts";
import { convert, formatAmount } from "../balance/currencies.ts";
import { shareOf } from "../balance/shares.ts";
import { book } from "../balance/transactions.ts";
import { emit } from "../events/emit.ts";
import { arrivalOf } from "../transfers/seller-payment.ts";
import { newId } from "../world/random.ts";
import { get, insert, linked, where, type World } from "../world/world.ts";

/** The fee's share of `part` of a whole, as far as it has not been refunded. */
export function feeShare(fee: Stripe.ApplicationFee, whole: number, earlierParts: number, part: number): number {
  return Math.min(shareOf(fee.amount, whole, earlierParts, part), fee.amount - fee.amount_refunded);
}

/** The fee that `refund_application_fee` means. */
export function feeOf(world: World, charge: Stripe.Charge): Stripe.ApplicationFee {
  if (!charge.application_fee) throw invalid(`Charge ${charge.id} has no application fee.`, "refund_application_fee");
  return linked(world, "application_fee", charge.application_fee);
}

const payerOf = (world: World, fee: Stripe.ApplicationFee) => ({
  ...world,
  account: linked(world, "account", fee.account).id,
});

/** What refunding `amount` more gives the seller: its share of what the fee cost them, in their currency. */
export function worthToSeller(
  world: World,
  fee: Stripe.ApplicationFee,
  amount: number,
): { amount: number; currency: string } {
  const { currency, fee_details: details } = arrivalOf(payerOf(world, fee), fee.charge);
  const paid = details.find(({ type }) => type === "application_fee")?.amount ?? 0;
  return { amount: shareOf(paid, fee.amount, fee.amount_refunded, amount), currency };
}

/** `amount` is in the fee's currency, the FeeRefund in the seller's, and its balance transaction in the platform's. */
export function refundFee(
  world: World,
  fee: Stripe.ApplicationFee,
  amount: number,
  pairs: Stripe.Metadata = {},
): Stripe.FeeRefund {
  const id = newId(world, "fr");
  const { available_on, currency } = linked(world, "balance_transaction", fee.balance_transaction);
  const entry = { available_on, reporting_category: "platform_earning_refund", source: fee.id };
  const settled = convert(world, amount, fee.currency, currency);
  const returned = worthToSeller(world, fee, amount);
  const transaction = book(world, {
    ...entry,
    amount: -settled.amount,
    currency,
    description: "REFUND FOR APPLICATION FEE",
    // Stripe shows the seller's rate here even when the platform's amount was not converted.
    exchange_rate: settled.exchange_rate ?? convert(world, amount, fee.currency, returned.currency).exchange_rate,
    type: "application_fee_refund",
  });
  book(payerOf(world, fee), { ...entry, ...returned, type: "adjustment" });
  const refund = insert(world, "fee_refund", {
    id,
    object: "fee_refund",
    ...returned,
    balance_transaction: transaction.id,
    created: world.now,
    fee: fee.id,
    metadata: pairs,
  });
  const previous = { amount_refunded: fee.amount_refunded };
  fee.amount_refunded += amount;
  fee.refunded = fee.amount_refunded === fee.amount;
  fee.refunds = listFeeRefunds(world, {}, fee.id);
  emit(world, "application_fee.refunded", fee, previous);
  return refund;
}

export const feeRefundParams = z.strictObject({ amount: integer(z.int().min(1)), metadata }).partial();

export function createFeeRefund(world: World, params: z.output<typeof feeRefundParams>, id: string): Stripe.FeeRefund {
  const fee = get(world, "application_fee", id);
  if (fee.refunded) throw invalid(`Application fee ${id} has already been refunded.`);
  const left = fee.amount - fee.amount_refunded;
  const { amount = left } = params;
  if (amount > left) throw invalid(`Only ${formatAmount(left, fee.currency)} is left to refund.`, "amount");
  return refundFee(world, fee, amount, params.metadata);
}

export function listFeeRefunds(world: World, paging: Paging, id: string): Stripe.ApiList<Stripe.FeeRefund> {
  const { refunds } = get(world, "application_fee", id);
  return page(refunds.url, where(world, "fee_refund", "fee", id).toReversed(), paging);
}
