import { day } from "@harness/core.ts";
import { businesses, invoicesOf, startInvoicing } from "@harness/invoices.ts";
import { eur, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

async function buyAndRenew(shop: Shop, buyer: object, rate: { percent: string; treatment?: "reverse_charge" }) {
  const plan = { tier: "basic", rank: 1, duration_days: 30 };
  await shop.call(api.publishProduct, {
    params: { sku: "basic" },
    body: { kind: "plan", name: "Basic", prices: eur(1000), plan, tax_rates: [{ country: "NL", ...rate }] },
  });
  await shop.buy({ lines: [{ sku: "basic" }], buyer: { ...buyer, country: "NL" } });
  await shop.adjust(5000);
  await shop.call(api.setAutoRenewal, {
    params: { id: String((await shop.entitlement()).subscriptions[0]?.id) },
    body: { method: "wallet", currency: "EUR", consent_text: "Renew monthly", country: "NL" },
  });
  await startInvoicing(shop);
  await shop.pass(29 * day);
  return (await invoicesOf(shop)).map(({ recipient }) => recipient);
}

test("a renewal with a reverse charge is made out to the business that the last order named", async ({ shop }) => {
  await startInvoicing(shop);
  expect(await buyAndRenew(shop, businesses.dutch, { percent: "0", treatment: "reverse_charge" })).toMatchObject([
    businesses.dutch,
    businesses.dutch,
  ]);
});

test("a bad VAT id from before invoicing is left off the renewal, which goes through", async ({ shop }) => {
  expect(await buyAndRenew(shop, { vat_id: "banana" }, { percent: "21" })).toMatchObject([{ vat_id: null }]);
});
