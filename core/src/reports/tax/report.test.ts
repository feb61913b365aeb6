import { closeBooks, moveTo, taxed } from "@harness/books.ts";
import { publishGig, seats } from "@harness/marketplace.ts";
import { chargeOf, returnUrls, sessionOf, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const taxOf = async (shop: Shop, period: string) =>
  (await shop.call(api.getTaxReportCsv, { query: { period } })).split("\r\n").slice(1, -1);

test("tax is reported by country, rate and treatment, and a later quarter corrects an earlier one", async ({
  shop,
  stripe,
}) => {
  moveTo(shop, "2036-03-10T12:00:00Z");
  await publishGig(shop, { price: 2140 });
  const fee = {
    percent: "0",
    fixed_minor: 119,
    cap_minor: 500,
    minimum_price_minor: 200,
    tax: { percent: "19", country: "DE" },
  };
  await shop.call(api.setFeeSchedule, { params: { currency: "EUR" }, body: fee });
  const ticket = await shop.buy(seats());
  const german = await shop.buy({
    lines: [
      { ...taxed(12_900, "DE", "19"), discount_minor: 1000 },
      taxed(1070, "DE", "7", { treatment: "reduced" }),
      taxed(3000, "NL", "0", { treatment: "reverse_charge" }),
    ],
  });
  const french = await shop.buy({ lines: [taxed(6000, "FR", "20")] });
  await shop.pay(await shop.orderTopUp(5000, "saver"));
  await shop.refund(german, { currency: "EUR", lines: [{ position: 0, amount_minor: 1190 }] });

  moveTo(shop, "2036-04-02T12:00:00Z");
  await shop.refund(ticket);
  await shop.buy({ lines: [taxed(1200, "FR", "20")] });
  const dispute = stripe.openDispute(chargeOf(french));
  await stripe.deliver();
  moveTo(shop, "2036-07-02T12:00:00Z");
  stripe.closeDispute(dispute.id, "won");
  await stripe.deliver();

  expect(await taxOf(shop, "2036-Q1")).toEqual([
    "EUR,platform,sale,DE,7,reduced,,10.00,0.70,0.00,0.00,10.00,0.70",
    "EUR,platform,sale,DE,19,standard,,100.00,19.00,10.00,1.90,90.00,17.10",
    "EUR,platform,sale,FR,20,standard,,50.00,10.00,0.00,0.00,50.00,10.00",
    "EUR,platform,sale,NL,0,reverse_charge,,30.00,0.00,0.00,0.00,30.00,0.00",
    "EUR,platform,fee,DE,19,standard,,1.00,0.19,0.00,0.00,1.00,0.19",
    "EUR,seller,sale,DE,7,standard,,20.00,1.40,0.00,0.00,20.00,1.40",
    "EUR,platform,total,,,,,,,,,,27.99",
    "EUR,platform,tax_payable,,,,,,,,,,27.99",
  ]);
  expect(await taxOf(shop, "2036-Q2")).toEqual([
    "EUR,platform,sale,FR,20,standard,,10.00,2.00,0.00,0.00,10.00,2.00",
    "EUR,platform,sale,FR,20,standard,2036-Q1,0.00,0.00,50.00,10.00,-50.00,-10.00",
    "EUR,seller,sale,DE,7,standard,2036-Q1,0.00,0.00,20.00,1.40,-20.00,-1.40",
    "EUR,platform,total,,,,,,,,,,-8.00",
    "EUR,platform,tax_payable,,,,,,,,,,-8.00",
  ]);
  expect((await shop.call(api.getTaxReport, { query: { period: "2036-Q3" } })).currencies).toMatchObject([
    { lines: [{ country: "FR", corrects: "2036-Q1", tax_minor: 1000 }], due_minor: 1000, tax_payable_minor: 1000 },
  ]);
  await shop.runJobs();
  expect([await shop.balances(), await shop.findings()]).toMatchObject([{ tax_payable: -2999 }, []]);
});

test("the credit of a downgrade takes its tax back, and names the quarter that it was paid in", async ({
  shop,
  stripe,
}) => {
  moveTo(shop, "2036-03-31T23:59:00Z");
  const subscribe = async (plan: string, unitAmount: number) => {
    await shop.plan(plan, unitAmount);
    const { id } = stripe.createPrice({ unitAmount, currency: "eur", interval: "month" });
    await shop.call(api.mapStripePrice, { params: { id }, body: { plan } });
    return shop.call(api.subscribe, { params: { external_id: "buyer" }, body: { price: id, ...returnUrls } });
  };
  await stripe.pay(sessionOf({ payment_url: (await subscribe("pro", 3190)).url }));
  await stripe.deliver();
  stripe.setTax(stripe.records().subscription[0]?.customer as string, {
    percentage: 19,
    country: "DE",
    inclusive: true,
  });
  await subscribe("basic", 2000);
  await stripe.deliver();

  expect((await shop.call(api.getTaxReport)).currencies).toMatchObject([
    {
      lines: [{ country: "DE", percent: "19", returned_net_minor: 1000, returned_tax_minor: 190 }, { net_minor: 3190 }],
      due_minor: -190,
      tax_payable_minor: -190,
    },
  ]);

  await subscribe("plus", 3000);
  await stripe.deliver();
  moveTo(shop, "2036-04-02T12:00:00Z");
  await subscribe("lite", 1000);
  await stripe.deliver();
  expect(await taxOf(shop, "2036-Q2")).toContainEqual(
    expect.stringMatching(/^EUR,platform,sale,DE,19,standard,2036-Q1,0.00,0.00,/),
  );
});

test("a sale that comes in after its quarter was closed corrects that quarter", async ({ shop, stripe }) => {
  moveTo(shop, "2036-03-31T23:00:00Z");
  await stripe.pay((await shop.checkOut({ lines: [taxed(1200, "FR", "20")] })).session);
  moveTo(shop, "2036-04-02T12:00:00Z");
  await closeBooks(shop, "2036-Q1");
  await stripe.deliver();
  expect(await taxOf(shop, "2036-Q2")).toContain(
    "EUR,platform,sale,FR,20,standard,2036-Q1,10.00,2.00,0.00,0.00,10.00,2.00",
  );
});
