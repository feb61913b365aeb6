import { sql } from "drizzle-orm";
import type { LookUps } from "../platform/database/search.ts";

export const walletLookUps: LookUps = (_text, hasId) => ({
  customers: [
    sql`SELECT customer_id FROM wallet_adjustments WHERE ${hasId("id")}`,
    sql`SELECT customer_id FROM wallet_credits WHERE ${hasId("id")}`,
  ],
});
