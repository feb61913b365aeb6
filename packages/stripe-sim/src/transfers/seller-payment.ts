import type Stripe from "stripe";
import { applicationOf } from "../accounts/application.ts";
import { convert, type Converted } from "../balance/currencies.ts";
import { book, platformFee } from "../balance/transactions.ts";
import { blankCharge } from "../charges/create.ts";
import { newId } from "../world/random.ts";
import { find, insert, linked, where, type World } from "../world/world.ts";

const sellerOf = (world: World, transfer: Stripe.Transfer) => ({
  ...world,
  account: linked(world, "account", transfer.destination).id,
});

/** The seller's side of a transfer: a charge in the transfer's currency, which settles in the seller's. */
export function receivePayment(world: World, transfer: Stripe.Transfer, applicationFee: number): void {
  const id = transfer.destination_payment as string;
  const seller = sellerOf(world, transfer);
  const currency = String(linked(world, "account", seller.account).default_currency);
  const fee = convert(world, applicationFee, transfer.currency, currency).amount;
  const transaction = book(seller, {
    ...convert(world, transfer.amount, transfer.currency, currency),
    available_on: linked(world, "balance_transaction", transfer.balance_transaction).available_on,
    fee_details: platformFee(world, fee, currency),
    reporting_category: "charge",
    source: id,
    type: "payment",
  });
  insert(seller, "charge", {
    ...blankCharge(world, id, transfer),
    amount_captured: transfer.amount,
    application: applicationOf(world),
    application_fee_amount: applicationFee || null,
    balance_transaction: transaction.id,
    captured: true,
    paid: true,
    payment_method_details: { stripe_account: {}, type: "stripe_account" },
    source_transfer: transfer.id,
    status: "succeeded",
  });
}

/** Absent in a state file that was saved before these were kept. */
export function paymentOf(world: World, transfer: Stripe.Transfer): Stripe.Charge | undefined {
  return find(sellerOf(world, transfer), "charge", transfer.destination_payment as string);
}

/** The balance transaction by which a payment reached a seller. */
export function arrivalOf(seller: World, paymentId: unknown): Stripe.BalanceTransaction {
  return linked(
    seller,
    "balance_transaction",
    where(seller, "balance_transaction", "source", String(paymentId))[0]?.id,
  );
}

/** What reversing `amount` more takes from the seller, at today's rate. Rounded on the running total. */
export function costToSeller(world: World, transfer: Stripe.Transfer, amount: number): Converted {
  const { currency } = arrivalOf(sellerOf(world, transfer), transfer.destination_payment);
  const before = convert(world, transfer.amount_reversed, transfer.currency, currency);
  const after = convert(world, transfer.amount_reversed + amount, transfer.currency, currency);
  return { ...after, amount: after.amount - before.amount };
}

/** The seller's side of a reversal that the transfer does not count yet. */
export function refundPayment(
  world: World,
  transfer: Stripe.Transfer,
  amount: number,
  reversalId: string,
): Stripe.Refund {
  const id = newId(world, "pyr");
  const seller = sellerOf(world, transfer);
  const cost = costToSeller(world, transfer, amount);
  const transaction = book(seller, {
    ...cost,
    amount: -cost.amount,
    available_on: arrivalOf(seller, transfer.destination_payment).available_on,
    description: "REFUND FOR PAYMENT",
    reporting_category: "refund",
    source: id,
    type: "payment_refund",
  });
  const payment = paymentOf(world, transfer);
  if (payment) {
    payment.amount_refunded += amount;
    payment.refunded = payment.amount_refunded === payment.amount;
  }
  return insert(seller, "refund", {
    id,
    object: "refund",
    amount,
    application: null,
    balance_transaction: transaction.id,
    charge: transfer.destination_payment as string,
    created: world.now,
    currency: transfer.currency,
    customer: null,
    customer_account: null,
    metadata: {},
    payment_intent: null,
    payment_method: null,
    reason: null,
    receipt_number: null,
    source_transfer_reversal: reversalId,
    status: "succeeded",
    transfer_reversal: reversalId,
  });
}
