import { hour, minute } from "@harness/core.ts";
import { violating } from "@harness/database.ts";
import { connectWebhookSecret, shopOrigin } from "@harness/edge.ts";
import { expectReceived, gig, goods, payOut, publishGig, saveGig, seats } from "@harness/marketplace.ts";
import { outcomesOf, refused, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const params = { external_id: "band" };
const create = (shop: Shop, country = "US") => shop.call(api.createPayoutAccount, { params, body: { country } });
const eventTypes = async (shop: Shop) =>
  (await shop.call(api.listWebhookEvents)).data.map(({ type }) => type).toReversed();

test.beforeEach(async ({ shop }) => {
  await shop.call(api.saveSeller, { params, body: { commission_percent: "10" } });
});

test("clicks in several tabs make one Express account with both capabilities", async ({ shop, stripe }) => {
  expect(await outcomesOf(times(4, () => create(shop)))).toEqual({ done: 4 });
  expect(stripe.records().account).toMatchObject([
    {
      capabilities: { card_payments: "inactive", transfers: "inactive" },
      controller: { stripe_dashboard: { type: "express" } },
    },
  ]);
  await expect(shop.database.sql("UPDATE sellers SET stripe_account_id = 'acct_2'")).rejects.toMatchObject(
    violating("sellers_account_fixed"),
  );
});

test.for(["lose_reply", "error_after", "error_before"] as const)(
  "a click a day after %s makes no second account",
  async (as, { shop, stripe }) => {
    stripe.fail({ method: "POST", path: "/v2/core/accounts", as, times: 5 });
    stripe.fail({ method: "GET", path: "/v2/core/accounts", as: "unauthorized" });
    await expect(create(shop)).rejects.toMatchObject(refused("provider_unavailable"));
    stripe.clearFaults();
    shop.clock.advance(25 * hour);
    expect([(await create(shop)).stripe_account_id]).toEqual(stripe.records().account.map(({ id }) => id));
  },
);

test("a country that Stripe refuses can be corrected", async ({ shop }) => {
  await expect(create(shop, "AQ")).rejects.toMatchObject(refused("provider_refused"));
  expect(await create(shop, "FR")).toMatchObject({ country: "FR", ready: false });
});

test("only an account of this platform can be adopted, and by one seller", async ({ shop }) => {
  const adopt = (account: string) =>
    shop.call(api.saveSeller, { params, body: { commission_percent: "10", stripe_account_id: account } });
  await expect(adopt("acct_unknown")).rejects.toMatchObject(refused("provider_refused", "stripe_account_id"));
  await expect(adopt(await shop.seller("other"))).rejects.toMatchObject(refused("already_linked"));
});

test("a no is never cached, and a yes counts for an hour", async ({ shop, stripe }) => {
  const account = String((await create(shop)).stripe_account_id);
  await saveGig(shop);
  const publish = () => shop.call(api.publishTicketedEvent, { params: gig });
  await expect(publish()).rejects.toMatchObject(refused("seller_not_ready"));
  stripe.onboard(account);
  await publish();

  stripe.restrict(account);
  shop.clock.advance(59 * minute);
  expect(await shop.order(seats())).toMatchObject({ state: "pending" });
  shop.clock.advance(minute);
  await expect(shop.order(seats())).rejects.toMatchObject(refused("seller_not_ready", "lines.0.sku"));
  await expect(shop.order({ lines: [goods("band", 1000)] })).rejects.toMatchObject(refused("seller_not_ready"));
  expect(await shop.order(seats(1, "guest-list"))).toMatchObject({ state: "paid" });
});

test.for(["polling", "a Connect endpoint"])(
  "readiness and bank payouts are learnt by %s",
  async (way, { shop, stripe, edge }) => {
    stripe.setEndpoint({ url: `${edge.url}/webhooks/stripe`, secret: connectWebhookSecret, connect: true });
    const hear = () => (way === "polling" ? shop.pass(6 * hour, "poll_accounts") : stripe.deliver());
    const account = String((await create(shop)).stripe_account_id);
    stripe.onboard(account);
    stripe.adjustConnectedBalance(account, 700);
    const { id } = stripe.finishPayout(stripe.payOut(account).id, "paid");
    await hear();
    stripe.finishPayout(id, "failed");
    await hear();

    expect(await eventTypes(shop)).toEqual(["seller.ready", "bank_payout.paid", "bank_payout.failed", "notice.raised"]);
    expect((await shop.call(api.listBankPayouts, { params })).data).toMatchObject([
      { id, state: "failed", amount_minor: 700 },
    ]);
    expect([await payOut(shop), await shop.balances()]).toEqual([[], {}]);
  },
);

test("links come from Stripe, return only to allowed origins, and are not kept", async ({ shop, stripe }) => {
  const { stripe_account_id: account } = await create(shop);
  const link = (url: string) =>
    shop.call(api.createOnboardingLink, {
      params,
      body: { return_url: url, refresh_url: shopOrigin },
      idempotencyKey: url,
    });
  await expect(link("https://elsewhere.example.com")).rejects.toMatchObject(refused("return_url_not_allowed"));
  expect(await link(shopOrigin)).not.toEqual(await link(shopOrigin));

  await expect(shop.call(api.createDashboardLink, { params })).rejects.toMatchObject(refused("provider_refused"));
  stripe.onboard(String(account));
  expect((await shop.call(api.createDashboardLink, { params })).url).toContain(account);
});

test.for([
  ["FR", "done", 1801],
  ["US", "done", 2001],
  ["JP", "seller_unreachable", 3001],
] as const)(
  "a seller in %s sells a ticket, and for goods the answer is %s",
  async ([country, outcome, theirs], { shop }) => {
    await publishGig(shop, { country });
    await shop.buy(seats());
    await expectReceived(shop, "band", 1801, theirs);
    expect(await outcomesOf([shop.order({ lines: [goods("band", 1000)] })])).toEqual({ [outcome]: 1 });
  },
);
