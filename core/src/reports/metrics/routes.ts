import { noticeKinds } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { Gauge, Registry } from "prom-client";
import { unixSeconds } from "../../platform/clock.ts";
import { route, type Route } from "../../platform/http/route.ts";
import { readBacklog } from "../../platform/jobs/backlog.ts";
import type { Job } from "../../platform/jobs/job.ts";
import { readMaintenance } from "../../platform/maintenance/maintenance.ts";
import { readOpenNotices } from "../../platform/notices/open.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { lastFinishedRun } from "../../sync/reconciliation/report.ts";
import { readInboxHealth, readJobHealth } from "./health.ts";

export const metricsRoutes = (runtime: Runtime, jobs: readonly Job[]): Route[] => [
  route(api.getMetrics, () => scrape(runtime, jobs)),
];

/** Every figure is read from the database, so all cores give the same answer and a restart loses nothing. */
async function scrape(runtime: Runtime, jobs: readonly Job[]): Promise<string> {
  const { db, clock } = runtime;
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]) =>
    new Gauge({ name: `moneyspine_${name}`, help, labelNames, registers: [registry] });

  const inbox = await readInboxHealth(runtime);
  gauge("inbox_lag_seconds", "Age of the oldest Stripe event that waits to be applied.").set(inbox.lagSeconds);
  gauge("inbox_pending_events", "Stripe events that wait to be applied.").set(inbox.pending);
  gauge("inbox_dead_letters", "Stripe events that wait for a person.").set(inbox.deadLetters);

  const run = await lastFinishedRun(db);
  gauge("reconciliation_breaks", "Breaks that the last reconciliation found.").set(run?.report?.break_count ?? 0);
  gauge("reconciliation_timestamp_seconds", "When the last reconciliation finished, or 0.").set(
    run?.finished_at ? unixSeconds(run.finished_at) : 0,
  );

  // Prometheus keeps the label `job` for itself.
  const backlog = gauge("job_backlog", "Rows that are due for a job.", "name");
  for (const { name, due } of await readBacklog(db, jobs, clock.now())) backlog.set({ name }, due);
  const overdue = gauge("job_overdue_seconds", "How long ago a job should last have succeeded.", "name");
  for (const { name, overdueSeconds } of await readJobHealth(runtime, jobs)) overdue.set({ name }, overdueSeconds);

  const open = gauge("open_notices", "Notices that need a person.", "kind");
  for (const kind of noticeKinds) open.set({ kind }, 0);
  for (const { kind, count } of await readOpenNotices(db)) open.set({ kind }, count);

  gauge("maintenance", "1 while new orders are refused.").set(Number((await readMaintenance(db)).on));
  return registry.metrics();
}
