import { readStripeEnvelope } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { runIfDue } from "@moneyspine/core";
import { attempt, call } from "./actor.ts";
import { collectEvents, deliver } from "./steps/events.ts";
import { workingJobs } from "./steps/operations.ts";
import { neverNeeded, type Actor } from "./world.ts";

const hour = 3_600_000;

/** Lets all that is under way come to its end, with no more faults, and does what the runbook asks of an operator. */
export async function settle(actor: Actor): Promise<void> {
  const { world } = actor;
  const { sql } = world;
  const each = async (query: string, step: (row: Record<string, string>) => Promise<unknown>) => {
    for (const row of await sql(`${query} ORDER BY 1`)) await attempt(actor, () => step(row));
  };
  async function pass(hours: number): Promise<void> {
    world.time.milliseconds += hours * hour;
    world.trace.push(`settling, ${hours} hours on`);
    for (const send of world.unanswered.splice(0)) await attempt(actor, send);
    collectEvents(world);
    // One event about an object stands for all, and reconciliation has to do without any.
    for (const event of new Map(
      world.inFlight.splice(0).map((event) => [readStripeEnvelope(event)?.objectId, event]),
    ).values())
      await deliver(actor, event);
    for (const job of workingJobs(actor)) await runIfDue(actor.machine.core, job);
  }

  world.stripe.configure({ deniedPermissions: neverNeeded });
  await pass(1);
  await call(actor, api.setMaintenance, { body: { on: false, reason: "Done" } });
  await each("SELECT subscription_id AS id FROM auto_renewals", ({ id = "" }) =>
    call(actor, api.setAutoRenewal, { params: { id }, body: { method: "off" } }),
  );
  await each(
    "SELECT provider_reference AS reference FROM payment_intents WHERE provider = 'manual' AND state = 'open'",
    ({ reference = "" }) =>
      call(actor, api.rejectManualPayment, { params: { reference }, body: { reason: "Never came" } }),
  );
  const onboard = () =>
    call(actor, api.createPayoutAccount, { params: { external_id: "weaver" }, body: { country: "FR" } });
  // In the minutes around the end of its key, an unanswered call is neither repeated nor given up.
  await onboard().catch(() => pass(1).then(onboard));
  await concludeAtStripe(actor);
  await call(actor, api.saveSeller, {
    params: { external_id: "potter" },
    body: { commission_percent: "12.5", payout_schedule: null },
  });
  await pass(25);

  for (let rounds = 0; rounds < 3; rounds++) {
    await call(actor, api.resumeAfterRestore, { body: { reason: "Checked" } });
    await each(
      "SELECT txn.id FROM balance_transactions AS txn JOIN lost_objects ON lost_objects.id = object_id WHERE booked_to IS NULL",
      ({ id = "" }) =>
        call(actor, api.classifyBalanceTransaction, { params: { id }, body: { account: "sales", reason: "Lost" } }),
    );
    // A debt that holds another currency's payout is given up, once its reversal has had time.
    await each(
      `SELECT external_id, right(rtrim(message, '.'), 3) AS currency FROM notices JOIN sellers ON starts_with(subject_id, sellers.id || ':')
      WHERE resolved_at IS NULL AND message LIKE '%They owe%' AND ${rounds > 0}`,
      ({ external_id: id = "", currency = "" }) =>
        call(actor, api.writeOffSellerDebt, { params: { external_id: id }, body: { currency, reason: "Gone" } }),
    );
    for (const destination of ["original", "wallet", "bank_transfer"] as const) {
      await each("SELECT id FROM payments WHERE owed_minor > 0", ({ id = "" }) =>
        call(actor, api.refundPayment, { params: { id }, body: { destination } }),
      );
    }
    await each("SELECT id FROM refunds WHERE state = 'pending' AND provider_refund_id IS NULL", ({ id = "" }) =>
      call(actor, api.completeRefund, { params: { id }, body: { outcome: "succeeded", reason: "Sent" } }),
    );
    await each("SELECT external_id FROM sellers WHERE payouts_paused", ({ external_id: id = "" }) =>
      call(actor, api.pausePayouts, { params: { external_id: id }, body: { paused: false, reason: "Done" } }),
    );
    await each("SELECT order_id AS id FROM seller_earnings WHERE release_at IS NULL", ({ id = "" }) =>
      call(actor, api.releaseOrder, { params: { id } }),
    );
    await pass(rounds === 0 ? 7 * 24 : 25);
  }
  await writeOffRefundsOfUnbookedBounces(actor);
}

/** A debit that was refunded and then bounced, all before the core heard of it, leaves a refund with no payment. */
async function writeOffRefundsOfUnbookedBounces(actor: Actor): Promise<void> {
  const { charge: charges, refund: refunds } = actor.world.stripe.records();
  const booked = (await actor.world.sql("SELECT provider_charge_id AS id FROM payments")).map(({ id }) => id);
  const unbooked = charges.filter(({ id, status }) => status === "failed" && !booked.includes(id));
  for (const { id, charge, status } of refunds)
    if (status === "succeeded" && unbooked.some((bounced) => bounced.id === charge))
      await attempt(actor, () =>
        call(actor, api.writeOffBreak, { params: { object_id: id }, body: { reason: "Bounced" } }),
      );
}

/** Banks answer, disputes are decided, subscriptions end, and there is money enough on every side. */
async function concludeAtStripe(actor: Actor): Promise<void> {
  const {
    world: { stripe },
    dice,
  } = actor;
  const records = stripe.records();
  stripe.setRefundOutcome("succeeded");
  stripe.topUp(1_000_000);
  for (const { id } of records.account.filter((account) => account.id !== stripe.accountId)) {
    stripe.onboard(id);
    stripe.adjustConnectedBalance(id, 1_000_000);
  }
  for (const { id } of records["checkout.session"])
    await attempt(actor, () => stripe.finishDelayed(id, dice.pick(["succeeded", "failed"])));
  for (const { id, status } of records.refund) if (status === "pending") stripe.finishRefund(id, "succeeded");
  for (const { id, status } of records.subscription)
    if (status !== "canceled") stripe.changeFromDashboard(id, { cancelNow: true });
  for (const { id, status } of records.dispute) {
    if (status.endsWith("needs_response"))
      stripe.closeDispute(id, status === "needs_response" ? dice.pick(["won", "lost"]) : "warning_closed");
  }
}
