import { day, hour, minute } from "@harness/core.ts";
import { expectReceived, goods, payOut } from "@harness/marketplace.ts";
import { renewByCard } from "@harness/renewals.ts";
import { refused, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const potter = { external_id: "potter" };
async function sell(shop: Shop) {
  await shop.seller("potter", { hold_days: 0 });
  return shop.buy({ lines: [goods("potter", 5000)] });
}
async function permissionNotices(shop: Shop) {
  const { data } = await shop.call(api.listNotices);
  return data.filter(({ kind }) => kind === "stripe_permission").map(({ message }) => message);
}
const listings = (shop: Shop, path: string) =>
  shop.stripe.requests().filter((request) => request.method === "GET" && request.path === path).length;

test("a refund waits for its permission, which a notice names", async ({ shop, stripe }) => {
  const order = await sell(shop);
  stripe.denyPermissions(["charge_write"]);
  const { id } = await shop.refund(order);
  await shop.pass(day, "finish_refunds", "check_permissions");
  expect(await shop.call(api.getRefund, { params: { id } })).toMatchObject({ state: "requested" });
  expect(await permissionNotices(shop)).toEqual([expect.stringMatching(/Charges and Refunds: Write.*charge_write/)]);

  stripe.grantPermissions();
  await shop.pass(2 * minute, "finish_refunds", "check_permissions");
  expect(stripe.records().refund).toMatchObject([{ amount: 5000, status: "succeeded" }]);
  expect([await shop.notices(), await shop.findings()]).toEqual([[], []]);
});

test("a transfer waits for its permission for as long as it takes", async ({ shop, stripe }) => {
  await sell(shop);
  stripe.denyPermissions(["transfer_write"]);
  expect(await payOut(shop)).toMatchObject([{ hold_reason: "unanswered", transferred_minor: 0 }]);
  await shop.pass(3 * hour, "finish_transfers");
  expect(await shop.notices()).toEqual(["stripe_permission"]);

  stripe.grantPermissions();
  await shop.pass(minute, "finish_transfers");
  expect((await shop.call(api.listTransfers, { params: potter })).data).toMatchObject([{ state: "succeeded" }]);
  expect(listings(shop, "/v1/transfers")).toBe(0);
  await expectReceived(shop, "potter", 4500);
});

test("a transfer that waited, and then lost its answer, is found at its later time", async ({ shop, stripe }) => {
  await sell(shop);
  stripe.topUp(20_000);
  stripe.denyPermissions(["transfer_write"]);
  await payOut(shop);
  stripe.grantPermissions();
  stripe.fail({ method: "POST", path: "/v1/transfers", as: "lose_reply", times: 2 });
  stripe.fail({ method: "GET", path: "/v1/transfers", as: "unauthorized" });
  await shop.pass(5 * hour, "finish_transfers");
  await shop.pass(2 * day, "finish_transfers");
  await payOut(shop);
  expect(stripe.records().transfer).toHaveLength(1);
  await expectReceived(shop, "potter", 4500);
});

test("a key that may not read accounts is told from a seller who has left", async ({ shop, stripe }) => {
  const account = await shop.seller("potter");
  const refresh = () => shop.call(api.refreshPayoutAccount, { params: potter });
  stripe.denyPermissions(["connected_account_read"]);
  await expect(refresh()).rejects.toMatchObject(refused("provider_unavailable"));
  expect(await shop.call(api.getSeller, { params: potter })).toMatchObject({ payout_account: { ready: true } });

  stripe.grantPermissions();
  await shop.runJobs("check_permissions");
  stripe.revokeAccess(account);
  expect(await refresh()).toMatchObject({ ready: false, disabled_reason: "access_revoked" });
  expect(await shop.notices()).toEqual([]);
});

test("a renewal that the key may not charge is no declined card", async ({ shop, stripe }) => {
  await renewByCard(shop);

  stripe.denyPermissions(["payment_intent_write"]);
  await shop.pass(30 * day - hour);
  const events = (await shop.call(api.listWebhookEvents, { query: { limit: 100 } })).data.map(({ type }) => type);
  expect([events.filter((type) => type === "renewal.failed"), await shop.notices()]).toEqual([
    [],
    ["stripe_permission"],
  ]);

  stripe.grantPermissions();
  await shop.pass(hour - minute);
  expect([await shop.daysLeft(), await shop.findings()]).toEqual([30, []]);
});

test("a passing rate limit is waited out, and nothing is looked for", async ({ shop, stripe }) => {
  await shop.call(api.saveSeller, { params: { external_id: "weaver" }, body: { commission_percent: "10" } });
  for (const path of ["/v1/checkout/sessions", "/v1/transfers", "/v1/refunds", "/v2/core/accounts"])
    stripe.fail({ method: "POST", path, as: "rate_limit", times: 2 });
  await shop.call(api.createPayoutAccount, { params: { external_id: "weaver" }, body: { country: "DE" } });
  const order = await sell(shop);
  expect(await payOut(shop)).toMatchObject([{ transferred_minor: 4500 }]);
  const before = stripe.requests().length;
  expect(await shop.refund(order)).toMatchObject({ state: "succeeded" });

  expect(
    stripe
      .requests()
      .slice(before)
      .slice(-3)
      .map(({ method, status }) => `${method} ${status}`),
  ).toEqual(["POST 429", "POST 429", "POST 200"]);
  expect(["/v1/transfers", "/v2/core/accounts"].map((path) => listings(shop, path))).toEqual([0, 0]);
});

test("a rate limit that lasts leaves nothing to look for", async ({ shop, stripe }) => {
  const order = await shop.order();
  stripe.fail({ method: "POST", path: "/v1/checkout/sessions", as: "rate_limit", times: 100 });
  await expect(shop.openPage(order)).rejects.toMatchObject(refused("provider_unavailable"));
  stripe.clearFaults();
  await shop.pass(2 * minute, "finish_intents");
  await shop.openPage(order);
  expect(listings(shop, "/v1/checkout/sessions")).toBe(0);
});

test("a call that the SDK repeats and Stripe then turns away may still have run", async ({ shop, stripe }) => {
  const order = await shop.buy();
  stripe.fail({ method: "POST", path: "/v1/refunds", as: "lose_reply" });
  stripe.fail({ method: "POST", path: "/v1/refunds", as: "unauthorized" });
  await shop.refund(order, { currency: "EUR", amount_minor: 1000 });
  await shop.pass(2 * minute, "finish_refunds");
  expect([stripe.records().refund.length, await shop.findings()]).toEqual([1, []]);
});
