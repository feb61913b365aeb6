import { sql, type SQL } from "drizzle-orm";
import type { LookUps } from "../../platform/database/search.ts";

const sales = (where: SQL) =>
  sql`SELECT sale_id FROM imported_transactions WHERE NOT skipped AND state <> 'read' AND ${where}`;

export const importLookUps: LookUps = (_text, hasId) => ({
  "imported-sales": [
    ...["id", "sale_id", "transfer_group", "payment_intent_id", "stripe_customer_id"].map((column) =>
      sales(hasId(column)),
    ),
    sales(sql`id IN (SELECT id FROM balance_transactions WHERE ${hasId("object_id")})`),
    sales(sql`payment_intent_id IN (SELECT payment_intent_id FROM imported_documents WHERE ${hasId("id")})`),
    sql`SELECT sale_id FROM leaks WHERE ${hasId("id")}`,
  ],
});
