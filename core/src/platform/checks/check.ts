import * as api from "@moneyspine/contract/api";
import { lastCheck } from "@moneyspine/db";
import { sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { addSeconds, hourSeconds } from "../clock.ts";
import { route, type Route } from "../http/route.ts";
import type { Job } from "../jobs/job.ts";
import { asWritten } from "../json.ts";
import { clearNotices, raiseNotice } from "../notices/notice.ts";
import type { Store } from "../store.ts";

/** A rule that can be read from stored data. Its query returns a `subject` and a `detail` for each row at fault. */
export interface Check {
  name: string;
  query(now: Date): SQL;
}

export type CheckReport = z.output<typeof api.CheckReport>;

const maxNamedFaults = 100;
const subject = "check";

/** Work that is overdue by this much has been missed by many runs of its job. */
export const overdueSince = (now: Date) => addSeconds(now, -hourSeconds);

/** Runs every check on one snapshot, so that work under way cannot look like a fault. PostgreSQL does all the reading. */
export function runChecks({ snapshot }: Store, checks: readonly Check[]): Promise<CheckReport> {
  return snapshot(async (tx) => {
    const results: CheckReport["checks"] = [];
    for (const check of checks) {
      const { rows } = await tx.execute<{ subject: string; detail: string; total: string }>(
        sql`SELECT subject::text, detail, count(*) OVER () AS total FROM (${check.query(tx.now)}) AS faults ORDER BY 1 LIMIT ${maxNamedFaults}`,
      );
      const faults = rows.map((row) => ({ subject: row.subject, detail: row.detail }));
      results.push({ name: check.name, fault_count: Number(rows[0]?.total ?? 0), faults });
    }
    return { clean: results.every((result) => result.fault_count === 0), checked_at: tx.now, checks: results };
  });
}

/** Runs the checks, and keeps a notice open for as long as one fails. */
async function checkBooks(store: Store, checks: readonly Check[]): Promise<CheckReport> {
  const report = await runChecks(store, checks);
  const failed = report.checks.flatMap(({ name, faults: [first] }) => (first ? `${name} (${first.subject})` : []));
  const message = `These checks fail: ${failed.join(", ")}. \`moneyspine check\` names every row.`;
  await store.transact(async (tx) => {
    const set = { report: asWritten(report) };
    await tx.insert(lastCheck).values(set).onConflictDoUpdate({ target: lastCheck.onlyRow, set });
    await (report.clean
      ? clearNotices(tx, ["check_failed"], subject)
      : raiseNotice(tx, "check_failed", subject, message));
  });
  return report;
}

export const checkJob = (store: Store, checks: readonly Check[]): Job => ({
  name: "check",
  everySeconds: 6 * hourSeconds,
  run: () => checkBooks(store, checks),
});

export const checkRoutes = (store: Store, checks: readonly Check[]): Route[] => [
  route(api.checkBooks, () => checkBooks(store, checks)),
];
