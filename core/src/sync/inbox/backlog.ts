import { stripeEvents } from "@moneyspine/db";
import { and, lte, sql } from "drizzle-orm";
import { one, type Queries } from "../../platform/database/pool.ts";
import { boundedCount, type Backlog } from "../../platform/jobs/backlog.ts";
import { firstRetrySeconds, isPending } from "./event.ts";

const { receivedAt, nextAttemptAt, processedAt, deadLetteredAt } = stripeEvents;

const retryAt = sql`coalesce(${nextAttemptAt}, ${receivedAt} + make_interval(secs => ${firstRetrySeconds}))`;

export const inboxBacklog: Backlog = (now) => ({
  retry_events: sql`SELECT FROM ${stripeEvents} WHERE ${and(isPending, lte(retryAt, now))}`,
});

export async function countUnprocessedEvents(db: Queries) {
  const { rows } = await db.execute<{ pending: number; dead: number; oldest: string | null }>(sql`SELECT
    ${boundedCount(sql`SELECT FROM ${stripeEvents} WHERE ${isPending}`)} AS pending,
    ${boundedCount(sql`SELECT FROM ${stripeEvents} WHERE ${processedAt} IS NULL AND ${deadLetteredAt} IS NOT NULL`)} AS dead,
    (SELECT to_json(min(${receivedAt})) FROM ${stripeEvents} WHERE ${isPending}) AS oldest`);
  const { pending, dead, oldest } = one(rows);
  return { pending, deadLetters: dead, oldestPendingAt: oldest ? new Date(oldest) : null };
}
