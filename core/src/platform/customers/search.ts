import { customers } from "@moneyspine/db";
import { desc, sql } from "drizzle-orm";
import { byId, olderThan, toPage, type PageRequest } from "../database/paging.ts";
import type { Queries } from "../database/pool.ts";
import { rowWithId, type LookUps } from "../database/search.ts";

export const customerLookUps: LookUps = (text) => ({
  customers: [
    sql`SELECT id FROM customers WHERE ${text} IN (id, external_id, stripe_customer_id) OR lower(email) = lower(${text})`,
  ],
});

export const customerWithId = (db: Queries, id: string) => rowWithId(db, customers, id);

export async function listCustomers(db: Queries, { limit, cursor }: PageRequest) {
  const rows = await db
    .select()
    .from(customers)
    .where(olderThan(customers.id, cursor))
    .orderBy(desc(customers.id))
    .limit(limit + 1);
  return toPage(rows, limit, byId);
}
