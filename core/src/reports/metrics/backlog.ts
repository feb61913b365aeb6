import * as tables from "@moneyspine/db";
import { and, eq, inArray, lte, sql, type SQL } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { Queries } from "../../platform/database/pool.ts";
import { firstRetrySeconds, isPending } from "../../sync/inbox/event.ts";

/** Counting stops here, so that a scrape is still cheap on the day when everything is behind. */
const maxCounted = 10_000;

export const boundedCount = (rows: SQL) => sql`(SELECT count(*)::int FROM (${rows} LIMIT ${maxCounted}) AS counted)`;

/** The rows that are due, by the name of the job that takes them. An index answers each. */
export function dueRows(now: Date): Record<string, SQL> {
  const due = (at: PgColumn, among?: SQL) => sql`SELECT FROM ${at.table} WHERE ${and(among, lte(at, now))}`;
  const { stripeEvents: events, webhookDeliveries: deliveries, orders, refunds, transfers, carts } = tables;
  const retryAt = sql`coalesce(${events.nextAttemptAt}, ${events.receivedAt} + make_interval(secs => ${firstRetrySeconds}))`;
  return {
    retry_events: sql`SELECT FROM ${events} WHERE ${and(isPending, lte(retryAt, now))}`,
    deliver_webhooks: due(deliveries.nextAttemptAt, eq(deliveries.state, "pending")),
    expire_orders: due(orders.expiresAt, eq(orders.state, "pending")),
    finish_intents: due(tables.paymentAttempts.checkAt),
    resolve_unapplied_payments: due(tables.payments.resolveAt),
    finish_refunds: due(refunds.checkAt, inArray(refunds.state, ["requested", "pending"])),
    finish_transfers: due(transfers.createdAt, eq(transfers.state, "requested")),
    check_earnings: due(tables.sellerEarnings.checkAt),
    poll_accounts: due(tables.sellerPayoutAccounts.pollAt),
    renew_plans: due(tables.autoRenewals.dueAt),
    update_entitlements: due(tables.entitlements.changesAt),
    buy_carts: due(carts.checkAt, eq(carts.state, "open")),
  };
}

export async function readBacklog(db: Queries, now: Date): Promise<{ name: string; due: number }[]> {
  const counts = Object.entries(dueRows(now)).map(
    ([name, rows]) => sql`SELECT ${name}::text AS name, ${boundedCount(rows)} AS due`,
  );
  return (await db.execute<{ name: string; due: number }>(sql.join(counts, sql` UNION ALL `))).rows;
}
