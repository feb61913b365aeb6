import { hour, minute } from "@harness/core.ts";
import { shopOrigin } from "@harness/edge.ts";
import { expectReceived, goods, payOut } from "@harness/marketplace.ts";
import { refused, returnUrls, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const params = { external_id: "potter" };
const holder = { country: "DE", email: "potter@example.org" };
const create = (shop: Shop, body: { country: string; email?: string } = holder) =>
  shop.call(api.createPayoutAccount, { params, body });
const link = (shop: Shop) =>
  shop.call(api.createOnboardingLink, { params, body: { return_url: shopOrigin, refresh_url: shopOrigin } });
const accepted = (shop: Shop) =>
  shop.stripe
    .requests()
    .filter(({ method, path, status }) => method === "POST" && path.includes("account") && status === 200)
    .map(({ path }) => path);

test.beforeEach(async ({ shop }) => {
  await shop.call(api.saveSeller, { params, body: { commission_percent: "10", hold_days: 0 } });
});

test.for([
  ["v2", ["/v2/core/accounts", "/v2/core/account_links"]],
  ["both", ["/v2/core/accounts", "/v2/core/account_links"]],
  ["v1", ["/v1/accounts", "/v1/account_links"]],
] as const)(
  "a seller is made, onboarded and paid on a platform with %s",
  async ([accounts, paths], { shop, stripe }) => {
    stripe.configure({ accounts });
    const made = await create(shop);
    expect(made).toMatchObject({
      country: "DE",
      ready: false,
      requirements_due: expect.arrayContaining([expect.any(String)]),
    });
    expect((await fetch((await link(shop)).url)).status).toBe(200);
    expect(accepted(shop)).toEqual(paths);

    stripe.onboard(String(made.stripe_account_id));
    await shop.buy({ lines: [goods("potter", 4000)] });
    await payOut(shop);
    await expectReceived(shop, "potter", 3600);
    expect([stripe.records().account.map(({ email }) => email), await shop.notices()]).toEqual([[holder.email], []]);
  },
);

test("a seller with no email gets a stand-in from v2, which needs one, and none from v1", async ({ shop, stripe }) => {
  await create(shop, { country: "DE" });
  stripe.configure({ accounts: "v1" });
  await shop.call(api.saveSeller, { params: { external_id: "weaver" }, body: { commission_percent: "10" } });
  await shop.call(api.createPayoutAccount, { params: { external_id: "weaver" }, body: { country: "DE" } });
  expect(stripe.records().account.map(({ email }) => email)).toEqual([expect.stringMatching(/@example\.com$/), null]);
});

test("an account that v1 has just made gets its link from v1", async ({ shop, stripe }) => {
  stripe.configure({ accounts: "v1" });
  await create(shop);
  stripe.configure({ accounts: "both" });
  await link(shop);
  expect(accepted(shop)).toEqual(["/v1/accounts", "/v1/account_links"]);
});

test.for([
  ["v2", "/v2/core/accounts"],
  ["v1", "/v1/accounts"],
] as const)("a %s account whose answer was lost is linked by the job", async ([accounts, path], { shop, stripe }) => {
  stripe.configure({ accounts });
  stripe.fail({ method: "POST", path, as: "lose_reply", times: 2 });
  stripe.fail({ method: "GET", path, as: "unauthorized" });
  await expect(create(shop)).rejects.toMatchObject(refused("provider_unavailable"));
  await shop.pass(2 * hour + minute, "poll_accounts");
  const { stripe_account_id: linked } = await shop.call(api.getSeller, { params });
  expect([linked]).toEqual(stripe.records().account.map(({ id }) => id));
});

test("an account that cannot be read once it is made is not made again", async ({ shop, stripe }) => {
  stripe.denyPermissions(["accounts_kyc_basic_read"]);
  const { stripe_account_id: made } = await create(shop);
  stripe.grantPermissions();
  expect([(await create(shop)).stripe_account_id, stripe.records().account.length]).toEqual([made, 1]);
});

test("a restricted key made for v1 goes on making accounts where v1 is allowed", async ({ shop, stripe }) => {
  stripe.denyPermissions(["v2_account_storer_write"]);
  await expect(create(shop)).rejects.toMatchObject(refused("provider_unavailable"));
  stripe.configure({ accounts: "both" });
  await create(shop);
  await link(shop);
  expect([accepted(shop), await shop.notices()]).toEqual([
    ["/v1/accounts", "/v1/account_links"],
    ["stripe_permission"],
  ]);
});

test("with a key made for v1, a refused country is a refusal and an unanswered call strands nobody", async ({
  shop,
  stripe,
}) => {
  stripe.configure({ accounts: "both", deniedPermissions: ["v2_account_storer_read"] });
  await expect(create(shop, { country: "AQ" })).rejects.toMatchObject(refused("provider_refused"));

  stripe.fail({ method: "POST", path: "/v2/core/accounts", as: "error_before", times: 2 });
  await expect(create(shop)).rejects.toMatchObject(refused("provider_unavailable"));
  shop.clock.advance(2 * hour);
  expect([(await create(shop)).stripe_account_id]).toEqual(stripe.records().account.map(({ id }) => id));
});

test("Managed Payments is off in every mode of Checkout Session", async ({ shop, stripe }) => {
  await shop.checkOut();
  await shop.plan("basic", 900);
  stripe.createPrice({ id: "price_basic", unitAmount: 900, currency: "eur", interval: "month" });
  await shop.call(api.mapStripePrice, { params: { id: "price_basic" }, body: { plan: "basic" } });
  await shop.call(api.subscribe, { params: { external_id: "buyer" }, body: { price: "price_basic", ...returnUrls } });
  await shop.call(api.saveCard, { params: { external_id: "buyer" }, body: returnUrls });
  expect(stripe.records()["checkout.session"]).toMatchObject(
    ["payment", "subscription", "setup"].map((mode) => ({ mode, managed_payments: { enabled: false } })),
  );
});
