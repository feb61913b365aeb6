import type Stripe from "stripe";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import { all, daySeconds, get, insert, schedule, type World } from "../world/world.ts";
import { settle, settlementCurrency } from "./currencies.ts";

const feePerMille = 15;
const fixedFee = 25;
const pendingSeconds = 2 * daySeconds;

export function bookCharge(world: World, charge: Stripe.Charge): Stripe.BalanceTransaction {
  const { amount, rate } = settle(world, charge.amount, charge.currency);
  const fee = Math.round((amount * feePerMille) / 1000) + fixedFee;
  const currency = settlementCurrency;
  const transaction = insert(world, "balance_transaction", {
    id: newId(world, "txn"),
    object: "balance_transaction",
    amount,
    available_on: world.now + pendingSeconds,
    balance_type: "payments",
    created: world.now,
    currency,
    description: charge.description,
    exchange_rate: rate,
    fee,
    fee_details: [
      { amount: fee, application: null, currency, description: "Stripe processing fees", type: "stripe_fee" },
    ],
    net: amount - fee,
    reporting_category: "charge",
    source: charge.id,
    status: "pending",
    type: charge.payment_method_details?.type === "card" ? "charge" : "payment",
  });
  schedule(world, { at: transaction.available_on, name: "release_funds", subject: transaction.id });
  return transaction;
}

export function releaseFunds(world: World, transactionId: string): void {
  get(world, "balance_transaction", transactionId).status = "available";
  emit(world, "balance.available", balance(world));
}

/** Summed from the transactions, so that the two cannot disagree. */
export function balance(world: World): Stripe.Balance {
  const funds = (status: string) => {
    const transactions = all(world, "balance_transaction").filter((transaction) => transaction.status === status);
    return [{ amount: transactions.reduce((sum, { net }) => sum + net, 0), currency: settlementCurrency }];
  };
  return { object: "balance", available: funds("available"), livemode: world.livemode, pending: funds("pending") };
}
