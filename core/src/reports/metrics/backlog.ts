import { sql, type SQL } from "drizzle-orm";
import { commerceBacklog } from "../../commerce/backlog.ts";
import { marketplaceBacklog } from "../../marketplace/backlog.ts";
import { orderBacklog } from "../../orders/backlog.ts";
import { paymentBacklog } from "../../payments/backlog.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { boundedCount } from "../../platform/jobs/backlog.ts";
import { webhookBacklog } from "../../platform/webhooks/backlog.ts";
import { refundBacklog } from "../../refunds/backlog.ts";
import { inboxBacklog } from "../../sync/inbox/backlog.ts";

export const dueRows = (now: Date): Record<string, SQL> => ({
  ...inboxBacklog(now),
  ...webhookBacklog(now),
  ...orderBacklog(now),
  ...paymentBacklog(now),
  ...refundBacklog(now),
  ...marketplaceBacklog(now),
  ...commerceBacklog(now),
});

export async function readBacklog(db: Queries, now: Date): Promise<{ name: string; due: number }[]> {
  const counts = Object.entries(dueRows(now)).map(
    ([name, rows]) => sql`SELECT ${name}::text AS name, ${boundedCount(rows)} AS due`,
  );
  return (await db.execute<{ name: string; due: number }>(sql.join(counts, sql` UNION ALL `))).rows;
}
