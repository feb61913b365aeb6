import { tickets } from "@moneyspine/db";
import { inArray } from "drizzle-orm";
import { ordersOf } from "../../orders/personal-data.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { readTickets } from "./ticket.ts";

/** Without their codes, which open the door. */
export async function exportTickets(db: Queries, customerId: string, limit: number) {
  const own = await readTickets(db, inArray(tickets.orderId, ordersOf(customerId)), limit);
  return own.map(({ code: _code, ...ticket }) => ticket);
}
