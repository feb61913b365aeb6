import type Stripe from "stripe";
import { all, follow, table, type World } from "../world/world.ts";
import { settlementCurrency } from "./currencies.ts";

/** Stripe's reporting category for each kind of reserve. */
export const reserveCategories = { connect: "connect_reserved_funds", risk: "risk_reserved_funds" };

export type ReserveKind = keyof typeof reserveCategories;

/** What a reserve holds is neither available nor pending. */
type Funds = Map<string, Record<"available" | "pending" | ReserveKind, number>>;

/** Summed from the transactions once and then kept up, so that a saved state cannot disagree with itself. */
const totals = new WeakMap<object, Funds>();

function add(
  funds: Funds,
  { currency, net, reporting_category: category, status }: Stripe.BalanceTransaction,
  sign: 1 | -1,
): void {
  const sums = funds.get(currency) ?? { available: 0, pending: 0, connect: 0, risk: 0 };
  sums[status === "available" ? "available" : "pending"] += sign * net;
  if (category === reserveCategories.connect) sums.connect -= sign * net;
  if (category === reserveCategories.risk) sums.risk -= sign * net;
  funds.set(currency, sums);
}

/** By currency. */
export function fundsOf(world: World): Funds {
  const transactions = table(world, "balance_transaction");
  let funds = totals.get(transactions);
  if (!funds) {
    funds = new Map();
    for (const transaction of all(world, "balance_transaction")) add(funds, transaction, 1);
    totals.set(transactions, funds);
  }
  return funds;
}

/** Call before the transaction is stored. */
export function count(world: World, transaction: Stripe.BalanceTransaction): void {
  add(fundsOf(world), transaction, 1);
}

/** The only way in which a stored transaction may change. */
export function amend(
  world: World,
  transaction: Stripe.BalanceTransaction,
  changes: Partial<Stripe.BalanceTransaction>,
): void {
  const funds = fundsOf(world);
  add(funds, transaction, -1);
  add(funds, Object.assign(transaction, changes), 1);
}

export function balance(world: World): Stripe.Balance {
  const funds = fundsOf(world);
  const currencies =
    funds.size > 0
      ? [...funds.keys()]
      : [follow(world, "account", world.account)?.default_currency ?? settlementCurrency];
  const amounts = (status: "available" | "pending" | "connect") =>
    currencies.map((currency) => ({ amount: funds.get(currency)?.[status] ?? 0, currency }));
  const reserved = amounts("connect");
  return {
    object: "balance",
    available: amounts("available"),
    ...(reserved.some(({ amount }) => amount !== 0) && { connect_reserved: reserved }),
    livemode: world.livemode,
    pending: amounts("pending"),
  };
}
