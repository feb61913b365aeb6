import { customers } from "@moneyspine/db";
import { sql } from "drizzle-orm";
import type { Queries } from "../database/pool.ts";
import { rowWithId, type LookUps } from "../database/search.ts";

export const customerLookUps: LookUps = (text, hasId) => ({
  customers: [
    sql`SELECT id FROM customers WHERE ${hasId("id", "stripe_customer_id")} OR lower(${text}) IN (lower(external_id), lower(email))`,
  ],
});

export const customerWithId = (db: Queries, id: string) => rowWithId(db, customers, id);
