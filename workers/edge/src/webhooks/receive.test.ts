import { test } from "@harness/hosts.ts";
import { times } from "@harness/shop.ts";
import { madeUpEvent, postWebhook, stripeSignature } from "@harness/webhooks.ts";
import { expect } from "vitest";

const event = (object: object = {}) => madeUpEvent("customer.updated", { object: "customer", id: "cus_1", ...object });

test("a missing, wrong or stale signature is 401, and nothing is stored", async ({ shop }) => {
  const body = JSON.stringify(event());
  const signatures = [
    "",
    "t=1,v1=",
    stripeSignature(body, { secret: "whsec_other" }),
    stripeSignature(body, { ageSeconds: 310 }),
    stripeSignature(body).replace("v1=", "v0="),
  ];

  for (const signature of signatures) {
    const answer = await postWebhook(shop.edge, body, { "stripe-signature": signature });
    expect(answer, signature).toMatchObject({ status: 401, body: { code: "invalid_signature" } });
  }
  expect(await shop.database.count("stripe_events")).toBe(0);
});

test("any one matching signature is enough, as during a rotation", async ({ shop }) => {
  const body = JSON.stringify(event());
  const signature = stripeSignature(body).replace(",", `,v1=${"0".repeat(64)},`) + ",v0=abc,secret=abcd";
  expect((await postWebhook(shop.edge, body, { "stripe-signature": signature })).status).toBe(200);
});

test("non-ASCII text is accepted and stored byte for byte; with one byte changed it is refused", async ({ shop }) => {
  const body = Buffer.from(JSON.stringify(event({ name: "Größe 注文 🧾" }), null, 2));
  const changed = Buffer.from(body.toString().replace("ö", "ü"));

  expect((await postWebhook(shop.edge, body)).status).toBe(200);
  expect((await postWebhook(shop.edge, changed, { "stripe-signature": stripeSignature(body) })).status).toBe(401);
  expect(await shop.database.sql("SELECT body FROM stripe_events")).toEqual([{ body }]);
});

test("a payment settles although its event holds NUL and half a surrogate pair", async ({ shop, stripe }) => {
  const { order, session } = await shop.checkOut();
  const paid = { ...(await stripe.pay(session)), customer_details: { name: "\0" }, metadata: { note: "\ud800" } };

  expect((await postWebhook(shop.edge, madeUpEvent("checkout.session.completed", paid))).status).toBe(200);
  expect(await shop.state(order)).toBe("paid");
});

test("an object id that could not be asked of Stripe is foreign", async ({ shop }) => {
  for (const id of [".", "..", "ch_1/../ch_2"]) {
    const answer = await postWebhook(shop.edge, madeUpEvent("charge.succeeded", { object: "charge", id }));
    expect(answer, id).toMatchObject({ status: 200, body: { outcome: "foreign" } });
  }
});

test("what is signed but is no event is 400, and what is over a mebibyte is 413", async ({ shop }) => {
  const nested = "[".repeat(400_000) + "]".repeat(400_000);
  for (const body of ["", "not JSON", "null", "{}", nested, JSON.stringify({ ...event(), id: "evt_\0" })]) {
    expect((await postWebhook(shop.edge, body)).status, body.slice(0, 20)).toBe(400);
  }
  expect((await postWebhook(shop.edge, event({ name: "x".repeat(1024 * 1024) }))).status).toBe(413);
  expect(await shop.database.count("stripe_events")).toBe(0);
});

test("an event that cannot be recorded is 500", async ({ shop }) => {
  await shop.database.refuseConnections();
  expect(await postWebhook(shop.edge, event())).toMatchObject({ status: 500, body: { code: "event_not_recorded" } });
});

test("one isolate stores twenty events in sequence and twenty in parallel", async ({ shop }) => {
  for (const one of times(20, () => event())) await postWebhook(shop.edge, one);
  await Promise.all(times(20, () => postWebhook(shop.edge, event())));
  expect(await shop.database.count("stripe_events WHERE processed_at IS NOT NULL")).toBe(40);
});
