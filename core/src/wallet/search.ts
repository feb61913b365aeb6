import { sql } from "drizzle-orm";
import type { LookUps } from "../platform/database/search.ts";

export const walletLookUps: LookUps = (text) => ({
  customers: [
    sql`SELECT customer_id FROM wallet_adjustments WHERE id = ${text}`,
    sql`SELECT customer_id FROM wallet_credits WHERE id = ${text}`,
  ],
});
