import { hour, minute } from "@harness/core.ts";
import { goods, payOut, publishGig, seats } from "@harness/marketplace.ts";
import { refused, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const params = { external_id: "potter" };
const replace = (shop: Shop, account?: string) =>
  shop.call(api.replacePayoutAccount, { params, body: { stripe_account_id: account, reason: "Closed" } });

/** 4500 has gone to the first account, and 1800 is still owed. */
async function halfPaid(shop: Shop) {
  const old = await shop.seller("potter", { hold_days: 0 });
  const order = await shop.buy({ lines: [goods("potter", 5000)] });
  await payOut(shop);
  await shop.buy({ lines: [goods("potter", 2000)] });
  return { old, order, fresh: shop.stripe.createConnectedAccount({ country: "DE" }).id };
}

test("a new account gets what is owed, and a refund of an old sale is taken from the old one", async ({
  shop,
  stripe,
}) => {
  const { old, order, fresh } = await halfPaid(shop);
  stripe.restrict(old);
  expect(await replace(shop, fresh)).toMatchObject({ stripe_account_id: fresh });
  await payOut(shop);
  await shop.refund(order);
  await shop.pass(minute);
  expect([stripe.connectedBalance(old), stripe.connectedBalance(fresh), await shop.findings()]).toEqual([
    { eur: 0 },
    { eur: 1800 },
    [],
  ]);
});

test("an old account that is gone leaves a debt, which later earnings pay", async ({ shop, stripe }) => {
  const { old, order, fresh } = await halfPaid(shop);
  stripe.adjustConnectedBalance(old, -4500);
  stripe.revokeAccess(old);
  await replace(shop, fresh);
  await shop.refund(order, { currency: "EUR", amount_minor: 1000 });
  await shop.pass(minute, "check_earnings");
  await shop.pass(7 * hour);
  expect([stripe.connectedBalance(fresh), await shop.findings()]).toEqual([{ eur: 900 }, []]);
});

test("a seller left without an account gets a new one made, and nobody else gets the old", async ({ shop, stripe }) => {
  await shop.call(api.saveSeller, {
    params,
    body: { commission_percent: "10", name: "The Pottery", email: "potter@example.org" },
  });
  const create = async () =>
    String((await shop.call(api.createPayoutAccount, { params, body: { country: "DE" } })).stripe_account_id);
  const old = await create();
  expect(await replace(shop)).toMatchObject({ stripe_account_id: null, name: "The Pottery" });

  stripe.fail({ method: "POST", path: "/v2/core/accounts", as: "error_before", times: 2 });
  await expect(create()).rejects.toMatchObject(refused("provider_unavailable"));
  expect([old, await create()]).toEqual(stripe.records().account.map(({ id }) => id));
  expect(stripe.records().account).toMatchObject([{ email: "potter@example.org" }, { email: "potter@example.org" }]);
  await expect(
    shop.call(api.saveSeller, {
      params: { external_id: "other" },
      body: { commission_percent: "10", stripe_account_id: old },
    }),
  ).rejects.toMatchObject(refused("already_linked"));
  expect(await replace(shop, old)).toMatchObject({ stripe_account_id: old });
});

test("an account is not replaced while a transfer to it is unanswered", async ({ shop, stripe }) => {
  const { fresh } = await halfPaid(shop);
  stripe.fail({ method: "POST", path: "/v1/transfers", as: "error_before", times: 2 });
  await payOut(shop);
  await expect(replace(shop, fresh)).rejects.toMatchObject(refused("transfer_unanswered"));
});

test.for([false, true])(
  "unpaid ticket orders for the old account are cancelled (Stripe fails at first: %s)",
  async (fails, { shop, stripe }) => {
    await publishGig(shop);
    const [{ order, session }, unopened] = [await shop.checkOut(seats()), await shop.order(seats())];
    const other = await shop.order();
    const fresh = stripe.createConnectedAccount({ country: "DE" }).id;
    if (fails)
      stripe.fail({ method: "POST", path: `/v1/checkout/sessions/${session}/expire`, as: "error_before", times: 5 });
    await shop.call(api.replacePayoutAccount, {
      params: { external_id: "band" },
      body: { stripe_account_id: fresh, reason: "Closed" },
    });
    expect([await shop.state(order), await shop.state(unopened)]).toEqual([
      fails ? "pending" : "cancelled",
      "cancelled",
    ]);

    stripe.clearFaults();
    await shop.pass(10, "cancel_misdirected_orders");
    await shop.buy(seats());
    expect([await shop.state(order), await shop.state(other), stripe.records().transfer]).toMatchObject([
      "cancelled",
      "pending",
      [{ destination: fresh }],
    ]);
  },
);
