import { tickets } from "@moneyspine/db";
import { inArray, type SQL } from "drizzle-orm";
import type { Queries } from "../../platform/database/pool.ts";
import { readTickets } from "./ticket.ts";

/** Without their codes, which open the door. */
export async function exportTickets(db: Queries, orderIds: SQL, limit: number) {
  const own = await readTickets(db, inArray(tickets.orderId, orderIds), limit);
  return own.map(({ code: _code, ...ticket }) => ticket);
}
