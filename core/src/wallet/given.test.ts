import { signInAs } from "@harness/console.ts";
import { day } from "@harness/core.ts";
import { item, refused, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

async function buyExpiringCredit(shop: Shop) {
  await shop.call(api.publishProduct, {
    params: { sku: "pack" },
    body: {
      kind: "credit_pack",
      name: "Pack",
      prices: [{ currency: "EUR", unit_amount_minor: 2000, credit_minor: 2000 }],
      credit_expires_in_days: 30,
    },
  });
  await shop.buy({ lines: [{ sku: "pack" }] });
}

test("a debit takes what staff gave before credit that the customer bought", async ({ shop }) => {
  await buyExpiringCredit(shop);
  await shop.adjust(500);
  expect((await shop.adjust(-500)).wallet).toMatchObject({ bought_minor: 2000, granted_minor: 0 });
});

test("taking one adjustment back takes only what is left of it", async ({ shop }) => {
  const { id } = await shop.adjust(500);
  await shop.order({ lines: [item(200)] });
  await buyExpiringCredit(shop);
  await shop.adjust(700, { expires_at: new Date(shop.clock.now().getTime() + day * 1000).toISOString() });

  await expect(shop.adjust(-500, { takes_back: id })).rejects.toThrow(/wallet_insufficient.*3.00 EUR/);
  for (const wrong of [{ customer: "other" }, { currency: "USD" }, { amount_minor: 300 }])
    await expect(shop.adjust(-300, { takes_back: id, ...wrong })).rejects.toMatchObject(
      refused("invalid_request", "takes_back"),
    );
  expect([(await shop.adjust(-300, { takes_back: id })).wallet, await shop.findings()]).toMatchObject([
    { bought_minor: 2000, granted_minor: 700, expiring: [{ amount_minor: 700 }, { amount_minor: 2000 }] },
    [],
  ]);
});

test("credit that was spent and then refunded can still be taken back", async ({ shop }) => {
  const { id } = await shop.adjust(1000);
  await shop.refund(await shop.buy({ lines: [item(1000)] }));
  await buyExpiringCredit(shop);

  await shop.adjust(-400, { takes_back: id });
  expect([(await shop.adjust(-600)).wallet, await shop.findings()]).toMatchObject([
    { bought_minor: 2000, granted_minor: 0 },
    [],
  ]);
});

test("an operator takes a credit back from the customer's page", async ({ shop }) => {
  await buyExpiringCredit(shop);
  const { id } = await shop.adjust(500, { reason: "Late parcel" });
  const customer = await shop.call(api.getCustomer, { params: { external_id: "buyer" } });
  const ada = await signInAs(shop, "ada");
  expect((await ada.request(`/customers/${customer.id}`)).text).toMatch(/Late parcel.*Take back/);

  await ada.submit(`/actions/take-back-credit?id=${id}`, { amount: "5.00", reason: "Wrong customer" });
  expect(await shop.wallet()).toMatchObject({ bought_minor: 2000, granted_minor: 0 });
});
