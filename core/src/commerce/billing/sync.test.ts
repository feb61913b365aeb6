import { day, hour } from "@harness/core.ts";
import { shopOrigin, webhookSecret } from "@harness/edge.ts";
import { startReceiver } from "@harness/servers.ts";
import { refused, returnUrls, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";
import { offer, start, subscribe } from "./billing.fixture.ts";

const params = (customer = "buyer") => ({ external_id: customer });
const invoiceOrders = async (shop: Shop) =>
  (await shop.call(api.listOrders, { query: { limit: 100 } })).data.toReversed();

const orderings = <T>(items: T[]): T[][] =>
  items.length === 0
    ? [[]]
    : items.flatMap((first) => orderings(items.filter((other) => other !== first)).map((rest) => [first, ...rest]));

test("every ordering of a subscription's events, each sent twice, ends in the same entitlement and books", async ({
  shop,
  stripe,
}) => {
  const price = await offer(shop, "basic", 1000);
  const types = [
    "checkout.session.completed",
    "customer.subscription.created",
    "customer.subscription.updated",
    "invoice.paid",
  ];
  for (const [index, ordering] of orderings(types).entries()) {
    await subscribe(shop, price, `buyer-${index}`);
    for (const type of ordering) await stripe.deliver({ types: [type], copies: 2 });
    stripe.forget();
    expect(await shop.entitlement(`buyer-${index}`), ordering.join()).toMatchObject({
      tier: "basic",
      version: 1,
      subscriptions: [{ state: "active" }],
    });
  }
  expect([await shop.balances(), await shop.findings()]).toMatchObject([{ sales: -24_000 }, []]);
});

test("two changes in one second, in old shapes and reversed, end as Stripe has it", async ({ shop, stripe, edge }) => {
  stripe.setEndpoint({ url: `${edge.url}/webhooks/stripe`, secret: webhookSecret, apiVersion: "2025-02-24.acacia" });
  const [basic, pro, top] = [
    await offer(shop, "basic", 1000),
    await offer(shop, "pro", 3000),
    await offer(shop, "top", 159_999),
  ];
  const { id } = await subscribe(shop, basic);
  stripe.changeFromDashboard(id, { priceId: pro });
  const cancelAt = Math.floor(shop.clock.now().getTime() / 1000) + 10 * day;
  stripe.changeFromDashboard(id, { priceId: top, cancelAt });
  await stripe.deliver({ order: "reverse" });
  expect(await shop.entitlement()).toMatchObject({
    tier: "top",
    subscriptions: [{ cancel_at: new Date(cancelAt * 1000).toISOString() }],
  });
});

test("a second checkout changes the subscription, and one that is made beside it is recorded and flagged", async ({
  shop,
  stripe,
}) => {
  const [basic, pro] = [await offer(shop, "basic", 1000), await offer(shop, "pro", 3000)];
  const { payer } = await subscribe(shop, basic);
  expect(await start(shop, pro)).toMatchObject({ url: null, entitlement: { tier: "pro", subscriptions: [{}] } });

  stripe.subscribeDirectly({ priceId: basic, customerId: payer });
  await shop.call(api.adoptSubscriptions, { body: { dry_run: false } });
  expect([await shop.entitlement(), await shop.notices()]).toMatchObject([
    { tier: "pro", subscriptions: [{}, {}] },
    ["duplicate_subscription"],
  ]);
});

test("a past-due subscription keeps its access for the grace period, and is back when paid", async ({
  shop,
  stripe,
}) => {
  stripe.setCard((await subscribe(shop, await offer(shop, "basic", 1000))).payer, "declined");
  shop.clock.advance(32 * day);
  await stripe.deliver();
  expect(await shop.entitlement()).toMatchObject({ tier: "basic", subscriptions: [{ state: "past_due" }] });
  shop.clock.advance(5 * day);
  expect((await shop.entitlement()).tier).toBeNull();

  stripe.payOutOfBand(String(stripe.records().invoice.at(-1)?.id));
  await stripe.deliver();
  expect([await shop.entitlement(), await shop.balances(), await shop.findings()]).toMatchObject([
    { tier: "basic" },
    { bank: 1000, sales: -2000 },
    [],
  ]);
});

test("a downgrade's credit, its use and the tax on both are booked, and only the card part can be refunded", async ({
  shop,
  stripe,
}) => {
  const [basic, pro] = [await offer(shop, "basic", 2000), await offer(shop, "pro", 3190)];
  const { payer } = await subscribe(shop, pro);
  stripe.setTax(payer, { percentage: 19, country: "DE", inclusive: true });
  await start(shop, basic);
  expect(await shop.balances()).toMatchObject({ stripe_customer_credit: -1190 });
  await shop.call(api.setMaintenance, { body: { on: true, reason: "Moving" } });
  shop.clock.advance(32 * day);
  await stripe.deliver();

  const renewal = (await invoiceOrders(shop)).at(-1);
  expect(renewal).toMatchObject({
    paid_minor: 2000,
    lines: [{ tax: { amount_minor: 319, country: "DE", percent: "19" } }],
    payments: [{ amount_minor: 810 }],
  });
  expect(await shop.refund({ id: String(renewal?.id) })).toMatchObject({ amount_minor: 810 });
  expect(await shop.findings()).toEqual([]);
  expect(await shop.balances()).not.toHaveProperty("stripe_customer_credit");
});

test("an unmapped price grants nothing until it is mapped, and a grandfathered one gets the tier that it covers", async ({
  shop,
  stripe,
}) => {
  const { id } = await subscribe(shop, await offer(shop, "basic", 1000));
  await offer(shop, "pro", 3000);
  await offer(shop, "top", 159_999);
  const old = stripe.createPrice({ productId: "prod_old", unitAmount: 159_998, currency: "eur", interval: "month" });
  stripe.changeFromDashboard(id, { priceId: old.id });
  expect((await stripe.deliver({ types: ["invoice.paid"] })).map(({ status }) => status)).toEqual([500]);
  for (let tries = 0; tries < 5; tries++) await shop.pass(7 * hour, "retry_events");
  expect([(await shop.entitlement()).tier, await shop.notices()]).toEqual([null, ["event_dead_lettered"]]);

  await shop.call(api.markStripeProduct, { params: { id: "prod_old" }, body: { grandfathered: true } });
  await shop.runJobs("retry_events");
  expect([(await shop.entitlement()).tier, await shop.notices()]).toEqual(["pro", []]);
});

test("a subscription made elsewhere is forwarded, and once adopted its money leaves suspense", async ({
  shop,
  stripe,
}) => {
  await shop.restart({ FORWARD_STRIPE_EVENTS: "invoice.paid" });
  const receiver = await startReceiver();
  await shop.call(api.createWebhookEndpoint, { body: { url: receiver.url, event_types: ["stripe.forwarded"] } });
  const { customer } = stripe.subscribeDirectly({ priceId: await offer(shop, "basic", 1000) });
  await stripe.deliver({ copies: 2 });
  await shop.runJobs();
  expect(receiver.received.map(({ body }): unknown => JSON.parse(body))).toMatchObject([
    { data: { event: { type: "invoice.paid" } } },
  ]);
  expect(await shop.balances()).toMatchObject({ suspense: -1000 });

  const adopt = async (dryRun: boolean) =>
    (await shop.call(api.adoptSubscriptions, { body: { dry_run: dryRun } })).data[0]?.outcome;
  expect(await adopt(false)).toBe("refused");
  await shop.call(api.saveCustomer, { params: params(), body: { stripe_customer_id: customer as string } });
  expect([await adopt(true), (await shop.entitlement()).tier, await adopt(false), await adopt(false)]).toEqual([
    "adoptable",
    null,
    "adopted",
    "known",
  ]);
  expect([await shop.findings(), await shop.balances()]).toEqual([
    [],
    { sales: -1000, stripe_fees: 40, stripe_balance: 960 },
  ]);
});

test("a customer cancels, withdraws it and opens the portal, and nobody else can", async ({ shop, stripe }) => {
  await subscribe(shop, await offer(shop, "basic", 1000));
  stripe.forget();
  const browser = await shop.browser("buyer");
  const id = String((await browser(api.buyerRefreshEntitlement)).subscriptions[0]?.id);
  const cancel = (when: "period_end" | "now" | "never", as = browser) =>
    as(api.buyerCancelSubscription, { params: { id }, body: { when } });

  await expect(cancel("now", await shop.browser("other"))).rejects.toMatchObject(refused("not_found"));
  expect([await cancel("period_end"), await cancel("never")]).toMatchObject([
    { subscriptions: [{ cancel_at: expect.any(String) }] },
    { subscriptions: [{ cancel_at: null }] },
  ]);
  expect((await browser(api.buyerCreatePortalLink, { body: { return_url: shopOrigin } })).url).toContain(stripe.url);
  expect([await cancel("now"), await cancel("now")]).toMatchObject([{ tier: null }, { tier: null }]);
});

test("a year of renewals, failed cards, changes and refunds, with every third week's events lost, ties to Stripe", async ({
  shop,
  stripe,
}) => {
  const prices = [await offer(shop, "basic", 1000), await offer(shop, "pro", 3000)];
  const payers = [];
  for (const customer of ["steady", "shaky", "restless"])
    payers.push((await subscribe(shop, String(prices[0]), customer)).payer);
  await shop.plan("prepaid", 500);
  await shop.adjust(10_000);
  await shop.order({ lines: [{ sku: "prepaid" }] });
  const id = String((await shop.entitlement()).subscriptions[0]?.id);
  await shop.call(api.setAutoRenewal, {
    params: { id },
    body: { method: "wallet", currency: "EUR", consent_text: "Renew" },
  });

  for (let week = 1; week <= 52; week++) {
    stripe.setCard(String(payers[1]), week % 2 === 0 ? "declined" : "ok");
    if (week % 7 === 0) await start(shop, String(prices[(week / 7) % 2]), "restless");
    if (week % 9 === 0)
      await shop.refund({
        id: String((await shop.call(api.listOrders, { query: { customer: "steady" } })).data[0]?.id),
      });
    shop.clock.advance(7 * day);
    if (week % 3 === 0) stripe.forget();
    await stripe.deliver();
    await shop.runJobs("sync_billing", "renew_plans", "update_entitlements");
  }
  await shop.runJobs();

  expect(await shop.findings()).toEqual([]);
  expect(await shop.database.count("stripe_invoices")).toBe(
    stripe.records().invoice.filter(({ status }) => status === "paid").length,
  );
  expect(await shop.balances()).not.toHaveProperty("suspense");
  expect(
    await Promise.all(
      ["steady", "shaky", "restless", "buyer"].map(async (customer) => (await shop.entitlement(customer)).tier),
    ),
  ).toEqual(["basic", "basic", "pro", "prepaid"]);
});

test("an upgrade that the card refuses grants nothing, and no plan changes over an unpaid invoice", async ({
  shop,
  stripe,
}) => {
  const [basic, pro] = [await offer(shop, "basic", 1000), await offer(shop, "pro", 3000)];
  stripe.setCard((await subscribe(shop, basic)).payer, "declined");
  await expect(start(shop, pro)).rejects.toMatchObject(refused("provider_refused"));
  await stripe.deliver();
  expect([(await shop.entitlement()).tier, stripe.records().invoice.length]).toEqual(["basic", 1]);

  shop.clock.advance(32 * day);
  await expect(start(shop, pro)).rejects.toMatchObject(refused("invoice_unpaid"));
});

test("a refused call makes no customer", async ({ shop }) => {
  const price = await offer(shop, "pro", 900);
  const elsewhere = { params: params(), body: { success_url: "https://other.example.com" } };
  const portal = { params: params(), body: { return_url: returnUrls.success_url } };

  await expect(start(shop, "price_unknown")).rejects.toMatchObject(refused("unmapped_price"));
  await expect(shop.call(api.subscribe, { ...elsewhere, body: { ...elsewhere.body, price } })).rejects.toMatchObject(
    refused("return_url_not_allowed"),
  );
  await expect(shop.call(api.saveCard, elsewhere)).rejects.toMatchObject(refused("return_url_not_allowed"));
  await expect(shop.call(api.createPortalLink, portal)).rejects.toMatchObject(refused("not_found"));
  expect(await shop.database.count("customers")).toBe(0);
});
