import type { Order } from "../orders/order.ts";
import type { Payments } from "../payments/context.ts";
import { isErased } from "../platform/customers/customer.ts";
import type { Queries } from "../platform/database/pool.ts";

/** A guest has none, and an erased customer cannot reach theirs. */
export const hasWallet = async (db: Queries, { customerId }: Order) =>
  customerId !== null && !(await isErased(db, customerId));

/** Where money that bought nothing goes, or undefined if that is left to an operator. */
export async function unappliedDestination({ settings }: Payments, db: Queries, order: Order) {
  if (settings.UNAPPLIED_PAYMENTS === "operator") return undefined;
  return settings.UNAPPLIED_PAYMENTS === "wallet" && (await hasWallet(db, order)) ? "wallet" : "original";
}
