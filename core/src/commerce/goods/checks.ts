import { sql } from "drizzle-orm";
import type { Check } from "../../platform/checks/check.ts";

export const stockChecks: Check[] = [
  {
    name: "stock_holds_stand",
    query: () => sql`
      SELECT product_id AS subject, format('counts %s as held, and orders hold %s', held, coalesce(sum(quantity), 0)) AS detail
      FROM product_stock LEFT JOIN stock_holds USING (product_id)
      GROUP BY product_id HAVING held <> coalesce(sum(quantity), 0)
      UNION ALL
      SELECT id, format('is %s, and still holds stock', state) FROM orders JOIN stock_holds ON order_id = id
      WHERE state NOT IN ('pending', 'processing')`,
  },
];
