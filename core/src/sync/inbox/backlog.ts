import { stripeEvents } from "@moneyspine/db";
import { sql } from "drizzle-orm";
import { one, type Queries } from "../../platform/database/pool.ts";
import { boundedCount } from "../../platform/jobs/backlog.ts";
import { isPending } from "./event.ts";

const { receivedAt, processedAt, deadLetteredAt } = stripeEvents;

export async function countUnprocessedEvents(db: Queries) {
  const { rows } = await db.execute<{ pending: number; dead: number; oldest: string | null }>(sql`SELECT
    ${boundedCount(sql`SELECT FROM ${stripeEvents} WHERE ${isPending}`)} AS pending,
    ${boundedCount(sql`SELECT FROM ${stripeEvents} WHERE ${processedAt} IS NULL AND ${deadLetteredAt} IS NOT NULL`)} AS dead,
    (SELECT to_json(min(${receivedAt})) FROM ${stripeEvents} WHERE ${isPending}) AS oldest`);
  const { pending, dead, oldest } = one(rows);
  return { pending, deadLetters: dead, oldestPendingAt: oldest ? new Date(oldest) : null };
}
