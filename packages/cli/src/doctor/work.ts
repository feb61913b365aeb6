import { readInboxHealth, readJobHealth, readMaintenance, readOpenNotices, type Core } from "@moneyspine/core";
import { stripeEvents, webhookEndpoints } from "@moneyspine/db";
import { desc, isNull } from "drizzle-orm";
import { failed, ok, warning, type Finding } from "./finding.ts";

/** Whether the work is getting done. */

const minutes = (seconds: number) => `${Math.floor(seconds / 60)} minutes`;

/** By then an event has been tried on arrival, and twice more by the core. */
const maxLagSeconds = 15 * 60;
const sampledEvents = 5;

/** Stripe shows a signing secret only once, so a wrong one is told by its effect: only backfill brings events. */
export async function checkDeliveries({ db }: Core): Promise<Finding> {
  const newest = await db
    .select({ deliveries: stripeEvents.deliveries })
    .from(stripeEvents)
    .where(isNull(stripeEvents.account))
    .orderBy(desc(stripeEvents.receivedAt))
    .limit(sampledEvents);
  if (newest.some(({ deliveries }) => deliveries > 0)) return ok("Stripe's webhooks arrive.");
  if (newest.length === 0) {
    return warning(
      "No event has arrived yet, so the signing secret is untried.",
      "Open an order's payment page and cancel the order, which makes Stripe send one.",
    );
  }
  return failed(
    "The newest events came by backfill, and none by webhook.",
    "If the checks above pass, put the endpoint's signing secret in the Worker's STRIPE_WEBHOOK_SECRETS. Then resend the newest event from Stripe's Dashboard.",
  );
}

export async function checkInbox(core: Core): Promise<Finding> {
  const { pending, deadLetters, lagSeconds } = await readInboxHealth(core);
  if (deadLetters > 0) {
    return failed(
      `Dead letters: ${deadLetters}.`,
      "Run `moneyspine events list --status dead_lettered`, and replay or ignore each.",
    );
  }
  if (lagSeconds <= maxLagSeconds) return ok(`Waiting: ${pending}.`);
  return failed(
    `Waiting: ${pending}, the oldest for ${minutes(lagSeconds)}.`,
    "Run `moneyspine events list --status pending`. `events show ID` gives the last error.",
  );
}

export async function checkJobs(core: Core): Promise<Finding> {
  const jobs = await readJobHealth(core, core.jobs);
  // A run may take as long as its interval, within reason.
  const late = jobs.filter((job) => job.overdueSeconds > Math.min(Math.max(job.everySeconds, 300), 3600));
  const start = "Start `moneyspine serve` on this database, and keep it running: it must not scale to zero.";
  if (!jobs.some(({ everStarted }) => everStarted)) return failed("No job has ever run.", start);
  if (late.length === 0) return ok(`All ${jobs.length} are on time.`);
  return failed(
    `Overdue: ${late.map((job) => `${job.name} (${minutes(job.overdueSeconds)})`).join(", ")}.`,
    `Look for "job failed" in the core's log. If no core is running: ${start}`,
  );
}

export async function checkFulfilment({ db }: Core): Promise<Finding> {
  const endpoints = await db
    .select({ types: webhookEndpoints.eventTypes })
    .from(webhookEndpoints)
    .where(isNull(webhookEndpoints.disabledAt));
  if (endpoints.some(({ types }) => types?.includes("order.paid") ?? true)) return ok("A service takes order.paid.");
  return warning("No service is told when an order is paid.", "Register one with POST /v1/webhook-endpoints.");
}

export async function checkNotices({ db }: Core): Promise<Finding> {
  const open = await readOpenNotices(db);
  if (open.length === 0) return ok("None is open.");
  return warning(
    `Open: ${open.map(({ kind, count }) => `${kind} (${count})`).join(", ")}.`,
    "GET /v1/notices lists them, and docs/runbook.md has an entry for each kind.",
  );
}

export async function checkMaintenance({ db }: Core): Promise<Finding> {
  const { since } = await readMaintenance(db);
  if (!since) return ok("Off.");
  return warning(`New orders have been refused since ${since.toISOString()}.`, "Run `moneyspine maintenance off`.");
}
