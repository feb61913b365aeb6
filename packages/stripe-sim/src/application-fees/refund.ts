import type Stripe from "stripe";
import { page, type Paging } from "../api/paging.ts";
import { settle } from "../balance/currencies.ts";
import { book } from "../balance/transactions.ts";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import { get, insert, linked, where, type World } from "../world/world.ts";

/** The fee's share of `part` of a whole. Rounded on the running total, so that all parts come to the whole fee. */
export function feeShare(fee: Stripe.ApplicationFee, whole: number, earlierParts: number, part: number): number {
  const shareOf = (amount: number) => Math.round((fee.amount * amount) / whole);
  return Math.min(shareOf(earlierParts + part) - shareOf(earlierParts), fee.amount - fee.amount_refunded);
}

export function refundFee(world: World, fee: Stripe.ApplicationFee, amount: number): void {
  const id = newId(world, "fr");
  const { currency } = fee;
  const { available_on } = linked(world, "balance_transaction", fee.balance_transaction);
  const entry = { available_on, reporting_category: "platform_earning_refund", source: id };
  const settled = settle(world, amount, currency);
  const transaction = book(world, {
    ...entry,
    amount: -settled.amount,
    exchange_rate: settled.rate,
    type: "application_fee_refund",
  });
  const seller = { ...world, account: linked(world, "account", fee.account).id };
  book(seller, { ...entry, amount, currency, type: "adjustment" });
  insert(world, "fee_refund", {
    id,
    object: "fee_refund",
    amount,
    balance_transaction: transaction.id,
    created: world.now,
    currency,
    fee: fee.id,
    metadata: {},
  });
  const previous = { amount_refunded: fee.amount_refunded };
  fee.amount_refunded += amount;
  fee.refunded = fee.amount_refunded === fee.amount;
  fee.refunds = listFeeRefunds(world, {}, fee.id);
  emit(world, "application_fee.refunded", fee, previous);
}

export function listFeeRefunds(world: World, paging: Paging, id: string): Stripe.ApiList<Stripe.FeeRefund> {
  const { refunds } = get(world, "application_fee", id);
  return page(refunds.url, where(world, "fee_refund", "fee", id).toReversed(), paging);
}
