import { Refusal } from "@moneyspine/contract";
import { orders } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import { audit } from "../platform/audit/record.ts";
import { ensureCustomer, lockCustomer } from "../platform/customers/customer.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { lockOrder, readOrder, type Order } from "./order.ts";

/** Gives a guest's order to a customer, for good. The guest's token stops working. */
export async function attachOrder(tx: Tx, orderId: string, externalId: string, actor: string): Promise<Order> {
  const customer = await ensureCustomer(tx, externalId);
  lockCustomer(tx, customer.id);
  const order = await lockOrder(tx, orderId);
  if (order.customerId === customer.id) return order;
  if (order.customerId !== null) throw new Refusal("order_already_attached");

  await tx
    .update(orders)
    .set({ customerId: customer.id, version: order.version + 1, updatedAt: tx.now })
    .where(eq(orders.id, order.id));
  await audit(tx, { actor, action: "order.attached", subjectId: order.id });
  return readOrder(tx, order.id);
}
