import { Refusal } from "@moneyspine/contract";
import type { SQL } from "drizzle-orm";
import { commerceIdsOfCustomer } from "../../commerce/personal-data.ts";
import { checkoutIdsOfCustomer, guestOrdersOf, orderIdsAmong, ordersOf } from "../../orders/personal-data.ts";
import { paymentIdsOfOrders } from "../../payments/personal-data.ts";
import type { Customer } from "../../platform/customers/customer.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { collectIds } from "../../platform/database/search.ts";
import { ownIdsOfCustomer } from "../../platform/personal-data.ts";

/** Every id, ours or Stripe's, that stands for these orders or for their payments. */
export const idsOfOrders = (db: Queries, own: SQL) =>
  collectIds(db, [...orderIdsAmong(own), ...paymentIdsOfOrders(own)]);

/** Every id, ours or Stripe's, that stands for a customer or for something of theirs. */
export const idsOf = async (db: Queries, customerId: string, own = ordersOf(customerId)): Promise<string[]> => [
  ...(await idsOfOrders(db, own)),
  ...(await collectIds(db, [
    ...ownIdsOfCustomer(customerId),
    ...checkoutIdsOfCustomer(customerId),
    ...commerceIdsOfCustomer(customerId),
  ])),
];

/** The guests' orders that count as a customer's. Only the address that the shop saved counts, because anybody can type any. */
export const guestOrdersOfCustomer = ({ email }: Customer) => guestOrdersOf(email === null ? [] : [email]);

export const orderIdsIn = async (db: Queries, own: SQL) => (await collectIds(db, orderIdsAmong(own))).toSorted();

/** The orders of the guest with this address, oldest first. */
export async function requireGuestOrders(db: Queries, email: string): Promise<string[]> {
  const ids = await orderIdsIn(db, guestOrdersOf([email]));
  if (ids.length === 0) throw new Refusal("not_found", "No guest's order has this email address.");
  return ids;
}
