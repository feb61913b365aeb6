import { jobRuns } from "@moneyspine/db";
import { sql, type SQL } from "drizzle-orm";
import type { Queries } from "../database/pool.ts";
import type { Job } from "./job.ts";

/** Counting stops here, so that a scrape is still cheap on the day when everything is behind. */
const maxCounted = 10_000;

export const boundedCount = (rows: SQL) => sql`(SELECT count(*)::int FROM (${rows} LIMIT ${maxCounted}) AS counted)`;

/** How many rows are due, for each job that works through rows. */
export async function readBacklog(db: Queries, jobs: readonly Job[], now: Date) {
  const counts = jobs.flatMap(({ name, due }) =>
    due ? sql`SELECT ${name}::text AS name, ${boundedCount(due(now))} AS due` : [],
  );
  return (await db.execute<{ name: string; due: number }>(sql.join(counts, sql` UNION ALL `))).rows;
}

/** One row for each job that has ever started. */
export const readJobRuns = (db: Queries) => db.select().from(jobRuns);
