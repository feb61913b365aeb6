import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import type { World } from "../world/world.ts";
import { convert, formatAmount, platformCurrencies } from "./currencies.ts";
import { fundsOf } from "./funds.ts";
import { book } from "./transactions.ts";

type Transaction = Stripe.BalanceTransaction;

/** Makes a debit in one currency and a credit in the other. Neither names the other, and only the credit has the rate. */
export function convertBalance(world: World, amount: number, from: string, to: string): [Transaction, Transaction] {
  if (from === to) throw invalid("A conversion needs two different currencies.", "to");
  if (!platformCurrencies(world).includes(to)) throw invalid(`${to} is not among the settlementCurrencies.`, "to");
  const available = fundsOf(world).get(from)?.available ?? 0;
  if (amount > available)
    throw invalid(`Only ${formatAmount(available, from)} is available.`, "amount", "balance_insufficient");
  const entry = {
    description: "Currency conversion",
    reporting_category: "currency_conversion",
    type: "currency_conversion",
  };
  return [
    book(world, { ...entry, amount: -amount, currency: from }),
    book(world, { ...entry, ...convert(world, amount, from, to) }),
  ];
}
