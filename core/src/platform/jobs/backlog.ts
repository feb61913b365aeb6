import { jobRuns } from "@moneyspine/db";
import { and, lte, sql, type SQL } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { Queries } from "../database/pool.ts";

/** The rows that are due, by the name of the job that takes them. An index must answer each. */
export type Backlog = (now: Date) => Record<string, SQL>;

export const dueBy = (now: Date, at: PgColumn, among?: SQL) =>
  sql`SELECT FROM ${at.table} WHERE ${and(among, lte(at, now))}`;

/** Counting stops here, so that a scrape is still cheap on the day when everything is behind. */
const maxCounted = 10_000;

export const boundedCount = (rows: SQL) => sql`(SELECT count(*)::int FROM (${rows} LIMIT ${maxCounted}) AS counted)`;

/** One row for each job that has ever started. */
export const readJobRuns = (db: Queries) => db.select().from(jobRuns);
