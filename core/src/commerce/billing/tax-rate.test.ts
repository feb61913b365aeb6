import { moveTo } from "@harness/books.ts";
import { day } from "@harness/core.ts";
import { briefly, businesses, invoicesOf, startInvoicing } from "@harness/invoices.ts";
import { eur, refused, returnUrls, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";
import { offer, pageOf, start, subscribe } from "./billing.fixture.ts";

async function taxedOffer(shop: Shop, sku: string, priceMinor: number, interval: "month" | "year" = "month") {
  const price = await offer(shop, sku, priceMinor, interval);
  const rates = [
    { country: "DE", percent: "19" },
    { country: "BG", percent: "9", treatment: "reduced" as const },
    { country: "NL", percent: "0", treatment: "reverse_charge" as const },
    { country: "US", percent: "0", treatment: "out_of_scope" as const },
  ];
  await shop.call(api.publishProduct, {
    params: { sku },
    body: {
      kind: "plan",
      name: `Club, ${sku}`,
      prices: eur(priceMinor),
      plan: { tier: sku, rank: priceMinor, duration_days: 30 },
      tax_rates: rates,
    },
  });
  return price;
}

async function subscribeIn(shop: Shop, country: string | undefined, price: string, customer = "buyer") {
  const { url } = await shop.call(api.subscribe, {
    params: { external_id: customer },
    body: { price, country, ...returnUrls },
  });
  if (url !== null) await shop.stripe.pay(pageOf({ url }));
  await shop.stripe.deliver();
}

test("Stripe charges the plan's rate at each renewal, and the invoice names the product", async ({ shop, stripe }) => {
  await startInvoicing(shop);
  const price = await taxedOffer(shop, "monthly", 1190);
  await expect(start(shop, price)).rejects.toMatchObject(refused("tax_rate_missing", "country"));
  await shop.call(api.saveCustomer, {
    params: { external_id: "shop" },
    body: { billing_details: businesses.bulgarian },
  });
  await subscribeIn(shop, "DE", price);
  await subscribeIn(shop, "DE", price, "second");
  await subscribeIn(shop, undefined, price, "shop");
  await shop.pass(32 * day);
  await stripe.deliver();

  const paid = {
    recipient: businesses.bulgarian,
    lines: [{ name: "Club, monthly" }],
    taxes: [{ percent: "9", treatment: "reduced", tax_minor: 98 }],
  };
  expect(await invoicesOf(shop, { customer: "shop" })).toMatchObject([paid, paid]);
  expect(stripe.records().tax_rate).toMatchObject([{ percentage: 19, inclusive: true }, { percentage: 9 }]);
  expect([await shop.balances(), await shop.findings()]).toMatchObject([{ tax_payable: -(4 * 190 + 2 * 98) }, []]);
});

test("credit for unused time is a credit note, and its withdrawal an invoice", async ({ shop, stripe }) => {
  await startInvoicing(shop);
  const [yearly, monthly] = [await taxedOffer(shop, "yearly", 11_900, "year"), await taxedOffer(shop, "monthly", 1190)];
  await subscribeIn(shop, "DE", yearly);
  await shop.refund({ id: String((await shop.call(api.listOrders)).data[0]?.id) });
  await subscribeIn(shop, undefined, monthly);
  await shop.runJobs();
  await stripe.deliver();

  const documents = await invoicesOf(shop);
  expect(documents.map((each) => `${briefly(each)} ${each.corrects?.reason}`)).toEqual([
    "Marktplatz GmbH: sale invoice 10000 + 1900 EUR undefined",
    "Marktplatz GmbH: sale credit_note 10000 + 1900 EUR Refund",
    "Marktplatz GmbH: sale credit_note 9000 + 1710 EUR Unused time",
    "Marktplatz GmbH: sale invoice 9000 + 1710 EUR Credit withdrawn",
  ]);
  expect(await shop.findings()).toEqual([]);
});

test("a subscription from before invoicing is untaxed until it is given its rate", async ({ shop, stripe }) => {
  const price = await taxedOffer(shop, "monthly", 1190);
  await subscribe(shop, price);
  await stripe.deliver();
  expect((await shop.call(api.listOrders)).data).toMatchObject([{ tax_minor: 0, lines: [{ name: "monthly" }] }]);

  await startInvoicing(shop);
  await subscribeIn(shop, "DE", price);
  await shop.pass(32 * day);
  await stripe.deliver();
  expect((await invoicesOf(shop)).map(briefly)).toEqual(["Marktplatz GmbH: sale invoice 1000 + 190 EUR"]);
});

test.for([
  { from: "DE", to: "BG", priceMinor: 21_800, returned: "10000 + 1900", charged: "20000 + 1800", dueMinor: 1800 },
  { from: "DE", to: "US", priceMinor: 13_000, returned: "10000 + 1900", charged: "13000 + 0", dueMinor: 0 },
  { from: "US", to: "DE", priceMinor: 13_090, returned: "11900 + 0", charged: "11000 + 2090", dueMinor: 2090 },
  { from: "US", to: "DE", priceMinor: 11_900, returned: "11900 + 0", charged: "10000 + 1900", dueMinor: 1900 },
  { from: "US", to: "DE", priceMinor: 1190, returned: "11900 + 0", charged: "1000 + 190", dueMinor: 190 },
])(
  "a change of plan from $from to $to at $priceMinor returns one rate and charges the other",
  async (change, { shop }) => {
    await shop.restart({ DEFER_REVENUE: "true" });
    await startInvoicing(shop);
    await subscribeIn(shop, change.from, await taxedOffer(shop, "first", 11_900));
    await subscribeIn(shop, change.to, await taxedOffer(shop, "second", change.priceMinor));

    expect((await invoicesOf(shop)).slice(1).map(briefly).toSorted()).toEqual([
      `Marktplatz GmbH: sale credit_note ${change.returned} EUR`,
      `Marktplatz GmbH: sale invoice ${change.charged} EUR`,
    ]);
    await shop.runJobs("release_revenue");
    const { tax_payable: taxMinor = 0, sales = 0, deferred_revenue: deferred = 0 } = await shop.balances();
    expect([0 - taxMinor, -sales - deferred]).toEqual([change.dueMinor, change.priceMinor - change.dueMinor]);
    expect(await shop.findings()).toEqual([]);
  },
);

test("a reverse charge needs the subscriber's VAT id", async ({ shop }) => {
  await startInvoicing(shop);
  const price = await taxedOffer(shop, "monthly", 1000);
  await expect(subscribeIn(shop, "NL", price)).rejects.toMatchObject(refused("invalid_vat_id"));

  await shop.call(api.saveCustomer, { params: { external_id: "buyer" }, body: { billing_details: businesses.dutch } });
  await subscribeIn(shop, "NL", price);
  expect(await invoicesOf(shop)).toMatchObject([
    { recipient: businesses.dutch, taxes: [{ treatment: "reverse_charge" }] },
  ]);
});

test("the invoice for a month at a new rate covers that month, and not the year that it replaces", async ({ shop }) => {
  moveTo(shop, "2036-03-10T12:00:00Z");
  await startInvoicing(shop);
  await subscribeIn(shop, "DE", await taxedOffer(shop, "yearly", 11_900, "year"));
  await subscribeIn(shop, "BG", await taxedOffer(shop, "monthly", 1090));
  expect((await invoicesOf(shop, { type: "invoice" }))[1]?.lines).toMatchObject([
    { service_period: { from: "2036-03-10", through: "2036-04-10" } },
  ]);
});
