import { day, hour, minute } from "@harness/core.ts";
import { test } from "@harness/hosts.ts";
import { refused, test as onWorker, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

/** A payment of which Stripe will only ever send the session's event. */
async function payment(shop: Shop) {
  const { order, session } = await shop.checkOut();
  await shop.stripe.pay(session);
  const id = String(shop.stripe.events().find(({ type }) => type === "checkout.session.completed")?.id);
  shop.stripe.drop();
  return {
    order,
    params: { id },
    send: async () => (await shop.stripe.resend(id))[0],
    event: () => shop.call(api.getStripeEvent, { params: { id } }),
  };
}

async function deadLetter(shop: Shop) {
  const paid = await payment(shop);
  const mend = await shop.database.breakInserts("fulfilments");
  await paid.send();
  for (const _ of times(4, String)) await shop.pass(6 * hour, "retry_events");
  return { ...paid, mend };
}

test("an event that was stored but failed is no duplicate: it runs again, and applies once", async ({ shop }) => {
  const { order, send, event } = await payment(shop);
  const mend = await shop.database.breakInserts("fulfilments");

  expect((await send())?.status).toBe(500);
  expect(await event()).toMatchObject({ status: "pending", attempts: 1 });
  expect([await shop.state(order), await shop.balances()]).toEqual(["pending", {}]);

  await mend();
  expect(await send()).toMatchObject({ status: 200, body: '{"duplicate":false,"outcome":"applied"}' });
  expect(await send()).toMatchObject({ status: 200, body: '{"duplicate":true}' });
  expect(await shop.balances()).toMatchObject({ sales: -5000 });
});

test("effects are undone when the event cannot be marked processed", async ({ shop }) => {
  const { order, send } = await payment(shop);
  await shop.database.sql("ALTER TABLE stripe_events ADD CHECK (processed_at IS NULL)");

  expect((await send())?.status).toBe(500);
  expect([await shop.state(order), await shop.balances()]).toEqual(["pending", {}]);
});

test("the core retries after 1 minute, 10 minutes, 1 hour and 6 hours, then dead-letters", async ({ shop }) => {
  const { send, event } = await payment(shop);
  await shop.database.breakInserts("fulfilments");
  await send();

  for (const [step, waitSeconds] of [minute, 10 * minute, hour, 6 * hour].entries()) {
    await shop.pass(waitSeconds / 2, "retry_events");
    await send();
    expect(await event()).toMatchObject({ status: "pending", attempts: step + 1 });
    await shop.pass(waitSeconds / 2, "retry_events");
  }

  expect(await event()).toMatchObject({
    status: "dead_lettered",
    attempts: 5,
    last_error: expect.stringContaining("planted fault"),
  });
  expect(await shop.notices()).toEqual(["event_dead_lettered"]);
  expect(await send()).toMatchObject({ status: 200, body: '{"duplicate":true}' });
});

test("a dead letter that is replayed settles its order and clears its notice", async ({ shop }) => {
  const { order, params, mend } = await deadLetter(shop);
  expect((await shop.call(api.listStripeEvents, { query: { status: "dead_lettered" } })).data).toMatchObject([params]);
  await mend();

  expect(await shop.call(api.replayStripeEvent, { params })).toMatchObject({ status: "processed", outcome: "applied" });
  await shop.call(api.replayStripeEvent, { params });

  expect([await shop.state(order), await shop.notices()]).toEqual(["paid", []]);
  expect(await shop.database.count("payments")).toBe(1);
});

test("a dead letter that is ignored moves nothing, and the audit trail says why", async ({ shop }) => {
  const { params } = await deadLetter(shop);

  const ignored = await shop.call(api.ignoreStripeEvent, { params, body: { reason: "Booked by hand" } });

  expect([ignored.outcome, await shop.balances(), await shop.notices()]).toEqual(["ignored", {}, []]);
  const { data } = await shop.call(api.listAuditRecords, { query: { subject_id: params.id } });
  expect(data).toMatchObject([{ action: "stripe_event.ignored", reason: "Booked by hand" }]);
});

test("an applied event cannot be ignored afterwards", async ({ shop }) => {
  const { params, send } = await payment(shop);
  await send();
  await expect(shop.call(api.ignoreStripeEvent, { params, body: { reason: "Late" } })).rejects.toMatchObject(
    refused("event_already_processed"),
  );
});

onWorker.for(["unauthorized", "rate_limit", "error_before"] as const)(
  "days of %s from Stripe cost no attempt, and raise one notice",
  async (as, { shop, stripe }) => {
    const { order, send, event } = await payment(shop);
    stripe.fail({ method: "GET", path: "/v1/checkout", times: 1000, as });
    await send();
    for (const _ of times(5, String)) await shop.pass(day, "retry_events", "notice_stalled_events");

    expect(await event()).toMatchObject({ status: "pending", attempts: 0 });
    expect(await shop.notices()).toEqual(["event_stalled"]);

    stripe.clearFaults();
    await shop.pass(minute, "retry_events");
    expect([await shop.state(order), await shop.notices()]).toEqual(["paid", []]);
  },
);

test("an event recorded while the core was down is applied with no second delivery", async ({ shop }) => {
  const { order, send } = await payment(shop);
  shop.edge.routeTo(() => new Response("Sign in", { status: 200 }));
  expect((await send())?.status).toBe(500);

  shop.edge.routeTo((request) => shop.core().app.fetch(request));
  await shop.pass(minute, "retry_events");
  expect(await shop.state(order)).toBe("paid");
});

test("holders that hang lose their claims, commit nothing, and the third raises a notice", async ({ shop, stripe }) => {
  const { order, send, event } = await payment(shop);
  const hung = [];
  for (const _ of times(4, String)) {
    const hold = stripe.hold({ method: "GET", path: "/v1/checkout" });
    hung.push({ hold, delivery: send() });
    await hold.reached;
    shop.clock.advance(2 * minute);
  }
  expect(await shop.notices()).toEqual(["event_stalled"]);

  const statuses = [];
  for (const { hold, delivery } of hung) {
    hold.release();
    statuses.push([(await delivery)?.status, await shop.state(order)]);
  }
  expect(statuses).toEqual([...times(3, () => [500, "pending"]), [200, "paid"]]);
  expect(await event()).toMatchObject({ status: "processed", attempts: 0 });
});

onWorker("backfill pulls what Stripe never delivered, across pages, once", async ({ shop, stripe }) => {
  const { order } = await payment(shop);
  const other = await shop.checkOut();
  for (const _ of times(110, String)) await stripe.decline(other.session);
  stripe.drop();

  const tally = await shop.call(api.backfillStripeEvents);

  // A decline is two events. Those past the first 200 are left to the retry job.
  expect(tally).toEqual({ listed: 223, added: 223, processed: 200 });
  await shop.pass(minute, "retry_events");
  expect((await shop.call(api.listStripeEvents, { query: { status: "pending" } })).data).toEqual([]);
  expect(await shop.state(order)).toBe("paid");
  expect(await shop.call(api.backfillStripeEvents)).toMatchObject({ added: 0 });
});

onWorker("backfill also runs by itself", async ({ shop }) => {
  const { order, event } = await payment(shop);
  await shop.runJobs("backfill_events");
  expect([await shop.state(order), (await event()).source]).toEqual(["paid", "backfill"]);
});
