import type Stripe from "stripe";
import { applicationOf } from "../accounts/application.ts";
import { feeOn } from "../charges/create.ts";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import { daySeconds, find, follow, get, insert, schedule, type World } from "../world/world.ts";
import { convert, settle, settlementCurrency, type Converted } from "./currencies.ts";
import { amend, balance, count } from "./funds.ts";

type Transaction = Stripe.BalanceTransaction;

type Entry = Pick<Transaction, "amount" | "reporting_category" | "type"> &
  Partial<Pick<Transaction, "available_on" | "currency" | "description" | "exchange_rate" | "fee_details" | "source">>;

const feePerMille = 15;
const fixedFee = 25;
export const pendingDays = 2;

/** Moves the balance. Unless the entry says otherwise, in the settlement currency and at once. */
export function book(world: World, entry: Entry): Transaction {
  const fee = entry.fee_details?.reduce((sum, { amount }) => sum + amount, 0) ?? 0;
  const availableOn = Math.max(world.now, entry.available_on ?? 0);
  const transaction: Transaction = {
    id: newId(world, "txn"),
    object: "balance_transaction",
    balance_type: "payments",
    created: world.now,
    currency: settlementCurrency,
    description: null,
    exchange_rate: null,
    fee_details: [],
    source: null,
    ...entry,
    available_on: availableOn,
    fee,
    net: entry.amount - fee,
    status: availableOn > world.now ? "pending" : "available",
  };
  count(world, transaction);
  if (availableOn > world.now) schedule(world, { at: availableOn, name: "release_funds", subject: transaction.id });
  return insert(world, "balance_transaction", transaction);
}

export function stripeFee(amount: number, currency: string, description: string): Transaction["fee_details"] {
  if (amount === 0) return [];
  return [{ amount, application: null, currency, description, type: "stripe_fee" }];
}

export function platformFee(world: World, amount: number, currency: string): Transaction["fee_details"] {
  if (amount === 0) return [];
  return [
    { amount, application: applicationOf(world), currency, description: "Application fee", type: "application_fee" },
  ];
}

/** What a part of a charge comes to today, in the currency that the charge settles in: its merchant's. */
export function settlePart(world: World, charge: Stripe.Charge, amount: number): Converted {
  const currency =
    follow(world, "balance_transaction", charge.balance_transaction)?.currency ??
    follow(world, "account", charge.on_behalf_of ?? world.account)?.default_currency;
  return currency ? convert(world, amount, charge.currency, currency) : settle(world, amount, charge.currency);
}

export function bookCharge(world: World, charge: Stripe.Charge): Transaction {
  const settled = settlePart(world, charge, charge.amount);
  const { amount, currency } = settled;
  const fee = Math.round((amount * feePerMille) / 1000) + convert(world, fixedFee, settlementCurrency, currency).amount;
  const applicationFee = world.account ? convert(world, feeOn(charge), charge.currency, currency).amount : 0;
  return book(world, {
    ...settled,
    available_on: (Math.floor(world.now / daySeconds) + pendingDays) * daySeconds,
    description: charge.description,
    fee_details: stripeFee(fee, currency, "Stripe processing fees").concat(
      platformFee(world, applicationFee, currency),
    ),
    reporting_category: "charge",
    source: charge.id,
    type: charge.payment_method_details?.type === "card" ? "charge" : "payment",
  });
}

export function releaseFunds(world: World, transactionId: string): void {
  const transaction = get(world, "balance_transaction", transactionId);
  amend(world, transaction, { status: "available" });
  if (transaction.net > 0) emit(world, "balance.available", balance(world));
}

export function chargeFee(world: World, amount: number): Transaction {
  return book(world, { amount: -amount, description: "Stripe fee", reporting_category: "fee", type: "stripe_fee" });
}

export function topUp(world: World, amount: number, currency = settlementCurrency): Transaction {
  return book(world, { amount, currency, description: "Top-up", reporting_category: "topup", type: "topup" });
}

/** A balance transaction that nothing else in the simulator makes. */
export interface TransactionOptions {
  /** Any text, since real accounts have types that the SDK does not list. */
  type: string;
  reportingCategory: string;
  /** Negative if it takes from the balance. */
  amount: number;
  /** Taken from the amount. Negative if Stripe returns a fee. Defaults to 0. */
  fee?: number;
  /** Defaults to `eur`. */
  currency?: string;
  description?: string;
}

export function bookTransaction(world: World, options: TransactionOptions): Transaction {
  const { type, reportingCategory, amount, fee = 0, currency = settlementCurrency, description = null } = options;
  const fees = stripeFee(fee, currency, "Stripe fee");
  return book(world, { amount, currency, description, fee_details: fees, reporting_category: reportingCategory, type });
}

export function tamper(world: World, transactionId: string, deltaAmount: number): void {
  const transaction = get(world, "balance_transaction", transactionId);
  amend(world, transaction, { amount: transaction.amount + deltaAmount, net: transaction.net + deltaAmount });
  // A dispute embeds its transactions, and after a restart they are copies.
  const dispute = typeof transaction.source === "string" ? find(world, "dispute", transaction.source) : undefined;
  if (!dispute) return;
  dispute.balance_transactions = dispute.balance_transactions.map(({ id }) => get(world, "balance_transaction", id));
}
