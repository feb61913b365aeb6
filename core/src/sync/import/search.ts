import { sql, type SQL } from "drizzle-orm";
import type { LookUps } from "../../platform/database/search.ts";

const sales = (where: SQL) =>
  sql`SELECT sale_id FROM imported_transactions WHERE NOT skipped AND state <> 'read' AND ${where}`;

export const importLookUps: LookUps = (text) => ({
  "imported-sales": [
    ...["id", "sale_id", "transfer_group", "payment_intent_id", "stripe_customer_id"].map((column) =>
      sales(sql`${sql.identifier(column)} = ${text}`),
    ),
    sales(sql`id IN (SELECT id FROM balance_transactions WHERE object_id = ${text})`),
    sales(sql`payment_intent_id IN (SELECT payment_intent_id FROM imported_documents WHERE id = ${text})`),
    sql`SELECT sale_id FROM leaks WHERE id = ${text}`,
  ],
});
