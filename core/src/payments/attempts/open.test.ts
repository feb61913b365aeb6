import { day, minute } from "@harness/core.ts";
import { shopOrigin } from "@harness/edge.ts";
import { refused, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const creating = { method: "POST", path: /^\/v1\/checkout\/sessions$/ } as const;
const elsewhere = { success_url: `${shopOrigin}/elsewhere` };
const sessions = async (shop: Shop) => (await shop.sdk.v1.checkout.sessions.list()).data;

/** Stripe makes the page, and then is silent for as long as the call lasts. */
async function loseTheAnswer(shop: Shop) {
  const order = await shop.order();
  shop.stripe.fail({ ...creating, times: 3, as: "lose_reply" });
  shop.stripe.fail({ method: "GET", path: "/v1/checkout/sessions", as: "unauthorized" });
  await expect(shop.openPage(order)).rejects.toMatchObject(refused("provider_unavailable"));
  shop.stripe.clearFaults();
  return { order, session: String((await sessions(shop))[0]?.id) };
}

test("five tabs that start paying one order at once get one page", async ({ shop }) => {
  const order = await shop.order();
  const pages = await Promise.all(times(5, () => shop.openPage(order)));
  expect((await sessions(shop)).map(({ id }) => id)).toEqual([...new Set(pages)]);
});

test("a page with other return addresses replaces the first, which is closed", async ({ shop, stripe }) => {
  const { order, session: older } = await shop.checkOut();
  const newer = await shop.openPage(order, elsewhere);
  await stripe.deliver();

  expect(await sessions(shop)).toMatchObject([
    { id: newer, status: "open" },
    { id: older, status: "expired" },
  ]);
  expect(await shop.state(order)).toBe("pending");
});

test("paying the older page settles the order and closes the newer", async ({ shop, stripe }) => {
  const { order, session: older } = await shop.checkOut();
  const newer = await shop.openPage(order, elsewhere);
  await stripe.pay(older, { force: true });
  await stripe.deliver();
  await shop.pass(minute, "finish_intents");

  expect(await shop.state(order)).toBe("paid");
  await expect(stripe.pay(newer)).rejects.toThrow("expired");
});

test("paying both pages is one sale and one payment that is owed back", async ({ shop, stripe }) => {
  const { order, session: older } = await shop.checkOut();
  await stripe.pay(await shop.openPage(order, elsewhere));
  await stripe.pay(older, { force: true });
  await stripe.deliver({ concurrent: true });

  expect((await shop.read(order)).payments.map((payment) => payment.unapplied_reason)).toEqual([
    null,
    "second_payment",
  ]);
  expect(await shop.balances()).toMatchObject({ sales: -5000, unapplied_payments: -5000 });
});

test("a page that was paid unnoticed is not replaced", async ({ shop, stripe }) => {
  const { order, session } = await shop.checkOut();
  await stripe.pay(session);

  await expect(shop.openPage(order, elsewhere)).rejects.toThrow("The order is paid.");
  expect(await sessions(shop)).toHaveLength(1);
});

test.for(["lose_reply", "error_after"] as const)(
  "after %s the page is looked for, not made again",
  async (as, { shop }) => {
    const order = await shop.order();
    shop.stripe.fail({ ...creating, times: 3, as });

    const page = await shop.openPage(order);

    expect((await sessions(shop)).map(({ id }) => id)).toEqual([page]);
  },
);

test("a call that never reached Stripe leaves the order payable", async ({ shop, stripe }) => {
  const order = await shop.order();
  stripe.fail({ ...creating, as: "unauthorized" });
  await expect(shop.openPage(order)).rejects.toMatchObject(refused("provider_unavailable"));

  await stripe.pay(await shop.openPage(order));
  await stripe.deliver();
  expect(await shop.state(order)).toBe("paid");
});

test("a page whose answer was lost is known by its metadata when it is paid", async ({ shop, stripe }) => {
  const { order, session } = await loseTheAnswer(shop);
  await stripe.pay(session);
  await stripe.deliver();
  expect(await shop.state(order)).toBe("paid");
});

test("a page whose answer was lost is found by the job, after its key has lapsed", async ({ shop, stripe }) => {
  const { order, session } = await loseTheAnswer(shop);
  await stripe.pay(session);
  stripe.forget();
  await shop.pass(2 * day, "finish_intents");

  expect([await shop.state(order), (await sessions(shop)).length]).toEqual(["paid", 1]);
});

test("Stripe's refusal is passed on, and the order can still be paid once it is mended", async ({ shop }) => {
  const link = (id: string | null) =>
    shop.call(api.saveCustomer, { params: { external_id: "buyer" }, body: { stripe_customer_id: id } });
  await link("cus_unknown");
  const order = await shop.order();
  await expect(shop.openPage(order)).rejects.toThrow(/provider_refused.*cus_unknown/);

  await link(null);
  expect(await shop.openPage(order)).toMatch(/^cs_/);
});

test.for([`${shopOrigin}.example.net/`, "http://shop.example.com/"])(
  "%s is no return address",
  async (url, { shop }) => {
    await expect(shop.openPage(await shop.order(), { success_url: url })).rejects.toMatchObject(
      refused("return_url_not_allowed", "success_url"),
    );
  },
);
