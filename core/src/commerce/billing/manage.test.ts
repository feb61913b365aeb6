import { signInAs } from "@harness/console.ts";
import { day, hour } from "@harness/core.ts";
import { refused, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";
import { offer, pageOf, start, subscribe } from "./billing.fixture.ts";

const pages = (shop: Shop) =>
  shop.stripe.records()["checkout.session"].flatMap(({ mode, status }) => (mode === "subscription" ? status : []));

test("pages that a new customer opens at once share one Stripe customer, and only the last can be paid", async ({
  shop,
  stripe,
}) => {
  const price = await offer(shop, "basic", 1000);
  await Promise.all(times(3, () => start(shop, price)));
  expect([pages(shop), stripe.records().customer.length]).toEqual([["expired", "expired", "open"], 1]);

  await stripe.pay(String(stripe.records()["checkout.session"].at(-1)?.id));
  await stripe.deliver();
  expect([await shop.entitlement(), await shop.notices()]).toMatchObject([{ subscriptions: [{}] }, []]);
});

test("a page that is paid just before it is expired is the subscription, and no other is opened", async ({
  shop,
  stripe,
}) => {
  const price = await offer(shop, "basic", 1000);
  const first = pageOf(await start(shop, price));
  const expiry = stripe.hold({ method: "POST", path: `/v1/checkout/sessions/${first}/expire` });
  const second = start(shop, price);
  await expiry.reached;
  await stripe.pay(first);
  expiry.release();

  expect([await second, pages(shop)]).toMatchObject([{ url: null, entitlement: { tier: "basic" } }, ["complete"]]);
});

test("a prepaid order expires an open page, and is refused if that page was paid", async ({ shop, stripe }) => {
  const price = await offer(shop, "basic", 1000);
  await start(shop, price);
  const order = await shop.order({ lines: [{ sku: "basic" }] });
  await expect(start(shop, price)).rejects.toMatchObject(refused("too_many_subscriptions"));
  expect(pages(shop)).toEqual(["expired"]);

  await shop.call(api.cancelOrder, { params: { id: order.id } });
  await subscribe(shop, price);
  await expect(shop.order({ lines: [{ sku: "basic" }] })).rejects.toMatchObject(refused("too_many_subscriptions"));
  await stripe.deliver();
  expect((await shop.entitlement()).subscriptions).toMatchObject([{ billing: "stripe" }]);
});

test("where the limits have room for both, the page stays open and nothing is flagged", async ({ shop, stripe }) => {
  await shop.restart({ MAX_SUBSCRIPTIONS: "2" });
  await shop.plan("storage", 500);
  const page = pageOf(await start(shop, await offer(shop, "basic", 1000)));
  await shop.buy({ lines: [{ sku: "storage" }] });
  await stripe.pay(page);
  await stripe.deliver();
  expect([await shop.entitlement(), await shop.notices()]).toMatchObject([{ subscriptions: [{}, {}] }, []]);
});

test.for(["ending it", "refunding the order"])(
  "a Billing subscription beside a prepaid one is flagged, and %s closes the notice",
  async (cure, { shop, stripe }) => {
    const priceId = await offer(shop, "basic", 1000);
    const order = await shop.order({ lines: [{ sku: "basic" }] });
    const body = { stripe_customer_id: stripe.subscribeDirectly({ priceId }).customer as string };
    await shop.call(api.saveCustomer, { params: { external_id: "buyer" }, body });
    await shop.call(api.adoptSubscriptions, { body: { dry_run: false } });
    await shop.pay(order);
    expect(await shop.notices()).toEqual(["duplicate_subscription"]);

    const id = (await shop.entitlement()).subscriptions.find(({ billing }) => billing === "stripe")?.id;
    if (cure === "refunding the order") await shop.refund(order);
    else await (await signInAs(shop, "ada")).submit(`/actions/end-subscription?id=${id}`, { reason: "Twice" });
    const audited = await shop.database.count(
      "audit_records WHERE action = 'subscription.cancelled' AND reason = 'Twice'",
    );
    expect([await shop.notices(), audited]).toEqual([[], Number(cure === "ending it")]);
  },
);

test.for([
  ["basic", "period_end"],
  ["pro", "period_end"],
  ["basic", "a date"],
])("subscribing to %s withdraws a cancellation at %s", async ([sku, when], { shop, stripe }) => {
  await offer(shop, "pro", 3000);
  const { id } = await subscribe(shop, await offer(shop, "basic", 1000));
  await stripe.deliver();
  const params = { id: String((await shop.entitlement()).subscriptions[0]?.id) };
  if (when === "period_end") await shop.call(api.cancelSubscription, { params, body: { when } });
  else stripe.changeFromDashboard(id, { cancelAt: Math.floor(shop.clock.now().getTime() / 1000) + 10 * day });

  expect((await start(shop, `price_${sku}`)).entitlement.subscriptions).toMatchObject([{ cancel_at: null }]);
  shop.clock.advance(32 * day + hour);
  await stripe.deliver();
  expect((await shop.entitlement()).tier).toBe(sku);
});
