import type * as api from "@moneyspine/contract/api";
import { customers, orders } from "@moneyspine/db";
import { eq, gt, inArray, sql, type SQL } from "drizzle-orm";
import type { z } from "zod";
import { listPage, whether, type ListSource } from "../platform/database/list.ts";
import { matches } from "../platform/database/paging.ts";
import { readOrders, type Order } from "./order.ts";

export function listOrders<View extends { id: string }>(
  source: ListSource,
  { customer, seller, ...query }: z.output<typeof api.listOrders.query>,
  views: (found: Order[]) => Promise<View[]>,
  only?: SQL,
) {
  const { db } = source;
  const named = (externalId: string) =>
    db.select({ id: customers.id }).from(customers).where(eq(customers.externalId, externalId));
  const soldBy = sql`(SELECT order_id FROM order_lines WHERE seller_id = (SELECT id FROM sellers WHERE external_id = ${seller}))`;
  return listPage(source, query, {
    id: orders.id,
    time: orders.createdAt,
    filters: [
      only,
      customer === undefined ? undefined : eq(orders.customerId, named(customer)),
      seller === undefined ? undefined : inArray(orders.id, soldBy),
      matches(orders.reference, query.reference),
      matches(orders.state, query.state),
      whether(query.refunded, gt(orders.refundedMinor, 0n)),
      whether(query.disputed, sql`EXISTS (SELECT FROM disputes WHERE order_id = ${orders.id})`),
    ],
    read: async (where, limit) => views(await readOrders(db, where, limit)),
  });
}
