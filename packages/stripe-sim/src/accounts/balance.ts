import type Stripe from "stripe";
import { fundsOf } from "../balance/funds.ts";
import { book } from "../balance/transactions.ts";
import { get, type World } from "../world/world.ts";

const sellerWorld = (world: World, accountId: string) => ({ ...world, account: get(world, "account", accountId).id });

/** Pending plus available, in each currency that the account has ever held. */
export function connectedBalance(world: World, accountId: string): Record<string, number> {
  const funds = [...fundsOf(sellerWorld(world, accountId))];
  return Object.fromEntries(funds.map(([currency, { available, pending }]) => [currency, available + pending]));
}

export function adjustConnectedBalance(
  world: World,
  accountId: string,
  amount: number,
  currency: string = String(get(world, "account", accountId).default_currency),
): Stripe.BalanceTransaction {
  const seller = sellerWorld(world, accountId);
  return book(seller, { amount, currency, reporting_category: "other_adjustment", type: "adjustment" });
}
