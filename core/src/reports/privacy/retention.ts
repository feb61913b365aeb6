import { carts, checkouts, codeGuesses, consoleTokens, idempotencyKeys, leases, stripeEvents } from "@moneyspine/db";
import { and, isNotNull, isNull, lt, sql, type Column, type SQL } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { addSeconds, daySeconds, minuteSeconds } from "../../platform/clock.ts";
import type { Job } from "../../platform/jobs/job.ts";
import type { Store } from "../../platform/store.ts";

interface Rule {
  table: PgTable;
  days: number;
  isOlder(cutoff: Date): SQL | undefined;
  /** For a row that stays: the column that is emptied instead. */
  purge?: Column;
}

/** All that is ever removed by age. Nothing here is financial, audit, consent, identity or entitlement history. */
const rules: Rule[] = [
  {
    table: stripeEvents,
    days: 30,
    purge: stripeEvents.body,
    isOlder: (cutoff) =>
      and(isNotNull(stripeEvents.body), lt(stripeEvents.receivedAt, cutoff), lt(stripeEvents.processedAt, cutoff)),
  },
  { table: idempotencyKeys, days: 7, isOlder: (cutoff) => lt(idempotencyKeys.createdAt, cutoff) },
  { table: checkouts, days: 30, isOlder: (cutoff) => lt(checkouts.createdAt, cutoff) },
  {
    table: carts,
    days: 30,
    isOlder: (cutoff) => and(lt(carts.expiresAt, cutoff), isNull(carts.orderId), isNull(carts.consentText)),
  },
  { table: codeGuesses, days: 1, isOlder: (cutoff) => lt(codeGuesses.since, cutoff) },
  { table: leases, days: 1, isOlder: (cutoff) => lt(leases.expiresAt, cutoff) },
  { table: consoleTokens, days: 0, isOlder: (cutoff) => lt(consoleTokens.expiresAt, cutoff) },
];

const batchSize = 2000;
const maxBatchesPerRun = 500;

export function retentionJob({ db, clock }: Store): Job {
  return {
    name: "sweep_retention",
    everySeconds: 10 * minuteSeconds,
    async run() {
      for (const rule of rules) {
        const { table, days, purge } = rule;
        const change = purge
          ? sql`UPDATE ${table} SET ${sql.identifier(purge.name)} = NULL`
          : sql`DELETE FROM ${table}`;
        const batch = sql`SELECT ctid FROM ${table} WHERE ${rule.isOlder(addSeconds(clock.now(), -days * daySeconds))} LIMIT ${batchSize} FOR UPDATE SKIP LOCKED`;
        for (let batches = 0; batches < maxBatchesPerRun; batches++) {
          const { rowCount } = await db.execute(sql`${change} WHERE ctid = ANY (ARRAY(${batch}))`);
          if (rowCount !== batchSize) break;
        }
      }
    },
  };
}
