/** One month of a marketplace, with every figure worked out beforehand. Stripe's fee is 1.5% and 0.25. */
import { closeBooks, moveTo, taxed } from "@harness/books.ts";
import { briefly, businesses, invoicesOf, startInvoicing } from "@harness/invoices.ts";
import { refused, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const rowsOf = (csv: string) => csv.split("\r\n").slice(1, -1);
const inEuros = (period: string) => ({ query: { period, currency: "EUR" } });
const giveRate = (shop: Shop, period: string, rate: string) =>
  shop.call(api.setExchangeRate, { body: { currency: "USD", reporting_currency: "EUR", period, rate } });

async function tradeInMarch(shop: Shop) {
  moveTo(shop, "2036-03-10T12:00:00Z");
  shop.stripe.configure({ payoutSchedule: "manual" });
  await startInvoicing(shop);
  await shop.seller("potter", { legal_details: businesses.german });
  await shop.seller("weaver", { legal_details: businesses.greek });
  await shop.call(api.savePromotion, {
    params: { external_id: "spring" },
    body: { basis_points: 1000, seller: "potter", codes: [{ code: "POTTER10" }] },
  });

  // The vase is 119.00 less 11.90: 90.00 and 17.10 of VAT. Commission is 9.00 and 1.71 of VAT, and none on shipping.
  const potters = { seller: "potter" };
  const mixed = await shop.buy({
    promotion_code: "POTTER10",
    lines: [
      { ...taxed(11_900, "DE", "19", { liable: "seller" }), ...potters, name: "Vase" },
      { ...taxed(595, "DE", "19", { liable: "seller" }), ...potters, name: "Parcel", kind: "shipping" },
      { ...taxed(2140, "DE", "7", { treatment: "reduced" }), name: "Book" },
    ],
  });

  moveTo(shop, "2036-03-12T12:00:00Z");
  await shop.buy({
    customer: "bureau",
    buyer: businesses.dutch,
    lines: [taxed(20_000, "NL", "0", { treatment: "reverse_charge" })],
  });

  // Stripe makes 90.00 EUR of these 100.00 USD. The Greek seller accounts for the VAT on 10.00 USD of commission.
  moveTo(shop, "2036-03-20T12:00:00Z");
  shop.stripe.setExchangeRate("usd", 0.9);
  const rug = { ...taxed(10_000, "US", "0", { treatment: "zero_rated" }), seller: "weaver" };
  await shop.buy({ customer: "abroad", currency: "USD", lines: [rug] });

  // Half of the vase goes back in April: 45.00 and 8.55 of VAT, with 4.50 of commission and 0.86 of its VAT.
  moveTo(shop, "2036-04-03T12:00:00Z");
  await shop.refund(mixed, { currency: "EUR", lines: [{ position: 0, amount_minor: 5355 }] });
  await shop.stripe.deliver();
  moveTo(shop, "2036-05-02T12:00:00Z");
  return mixed;
}

test("its documents agree with the statements and the tax report", async ({ shop }) => {
  const mixed = await tradeInMarch(shop);
  const all = await invoicesOf(shop);

  expect(mixed.total_minor).toBe(13_445);
  expect(all.map(briefly)).toEqual([
    "Marktplatz GmbH: sale invoice 2000 + 140 EUR",
    "Marktplatz GmbH: sale invoice 20000 + 0 EUR",
    "Marktplatz GmbH: sale invoice 10000 + 0 USD",
    "Töpferei Süd: sale invoice 9500 + 1805 EUR",
    "Töpferei Süd: sale credit_note 4500 + 855 EUR",
    "Marktplatz GmbH: commission invoice 900 + 171 EUR",
    "Marktplatz GmbH: commission credit_note 450 + 86 EUR",
    "Marktplatz GmbH: commission invoice 1000 + 0 USD",
  ]);
  const [, reverseCharged, , vase, returned, commission, commissionReturned, greek] = all;
  expect(vase).toMatchObject({
    number: expect.stringMatching(/^INV-\w{6}-000001$/),
    issued_by: "Marktplatz GmbH",
    supplied: { from: "2036-03-10" },
    lines: [
      { name: "Vase", list_minor: 10_000, discount_minor: 1000, net_minor: 9000, tax: { percent: "19" } },
      { name: "Parcel", list_minor: 500, discount_minor: 0, net_minor: 500 },
    ],
  });
  expect(returned?.corrects).toMatchObject({ number: vase?.number, reason: "Refund" });
  expect(commissionReturned?.corrects).toMatchObject({ number: "INV-000004" });
  expect(reverseCharged).toMatchObject({ recipient: businesses.dutch, taxes: [{ treatment: "reverse_charge" }] });
  expect(greek).toMatchObject({ recipient: businesses.greek, taxes: [{ treatment: "reverse_charge", country: "GR" }] });

  const statementOf = (from: string, until: string) =>
    shop.call(api.getStatement, { params: { external_id: "potter" }, query: { currency: "EUR", from, until } });
  expect(await statementOf("2036-03-01T00:00:00Z", "2036-04-01T00:00:00Z")).toMatchObject({
    sales_minor: 11_305,
    fees_minor: -Number(commission?.total_minor),
    closing_minor: 10_234,
  });
  expect(await statementOf("2036-04-01T00:00:00Z", "2036-05-01T00:00:00Z")).toMatchObject({
    refunds_minor: -5355,
    fees_minor: commissionReturned?.total_minor,
  });

  expect(rowsOf(await shop.call(api.getTaxReportCsv, inEuros("2036-03")))).toEqual([
    "EUR,platform,sale,DE,7,reduced,,20.00,1.40,0.00,0.00,20.00,1.40",
    "EUR,platform,sale,NL,0,reverse_charge,,200.00,0.00,0.00,0.00,200.00,0.00",
    "EUR,platform,sale,US,0,zero_rated,,90.00,0.00,0.00,0.00,90.00,0.00",
    "EUR,platform,fee,DE,19,standard,,9.00,1.71,0.00,0.00,9.00,1.71",
    "EUR,platform,fee,GR,0,reverse_charge,,9.00,0.00,0.00,0.00,9.00,0.00",
    "EUR,seller,sale,DE,19,standard,,95.00,18.05,0.00,0.00,95.00,18.05",
    "EUR,platform,total,,,,,,,,,,3.11",
    "EUR,platform,tax_payable,,,,,,,,,,3.11",
  ]);
  expect(rowsOf(await shop.call(api.getTaxReportCsv, inEuros("2036-04")))).toEqual([
    "EUR,platform,fee,DE,19,standard,2036-Q1,0.00,0.00,4.50,0.86,-4.50,-0.86",
    "EUR,seller,sale,DE,19,standard,2036-Q1,0.00,0.00,45.00,8.55,-45.00,-8.55",
    "EUR,platform,total,,,,,,,,,,-0.86",
    "EUR,platform,tax_payable,,,,,,,,,,-0.86",
  ]);
  expect((await shop.call(api.getSellerIncome, inEuros("2036"))).currencies[0]?.sellers).toMatchObject([
    {
      seller: "potter",
      legal_details: businesses.german,
      gross_minor: 11_305,
      sale_count: 1,
      quarters: [
        { quarter: "2036-Q1", consideration_minor: 10_234, fees_minor: 1071, sale_count: 1 },
        { quarter: "2036-Q2", consideration_minor: -4819, fees_minor: -536, sale_count: 0 },
      ],
    },
    { seller: "weaver", months: [{ month: "2036-03", gross_minor: 9000 }], consideration_minor: 8100, fees_minor: 900 },
  ]);
  expect(await shop.findings()).toEqual([]);
});

test("its reports in euros have the exchange loss, and name the rate that is missing", async ({ shop }) => {
  await tradeInMarch(shop);
  await expect(shop.call(api.getIncomeStatement, inEuros("2036-04"))).rejects.toMatchObject({
    ...refused("exchange_rate_missing", "currency"),
    message: expect.stringContaining("from USD to EUR on 2036-03-31, 2036-04-30"),
  });
  await giveRate(shop, "2036-03-31", "0.92");
  await giveRate(shop, "2036-04", "0.88");
  await closeBooks(shop, "2036-03");

  // The 90.00 USD owed to the weaver were worth 81.00 at the sale, 82.80 at the end of March and 79.20 a month later.
  expect(rowsOf(await shop.call(api.getIncomeStatementCsv, inEuros("2036-03")))).toEqual([
    "EUR,income,sales,,220.00",
    "EUR,income,commission,,18.00",
    "EUR,income,total,,238.00",
    "EUR,costs,stripe_fees,,7.12",
    "EUR,costs,total,,7.12",
    "EUR,exchange_gain,total,,-1.80",
    "EUR,profit,total,,229.08",
  ]);
  expect((await shop.call(api.getIncomeStatement, inEuros("2036-04"))).currencies).toMatchObject([
    { income: { total_minor: -450 }, exchange_gain_minor: 360, profit_minor: -90 },
  ]);
  expect(rowsOf(await shop.call(api.getBalanceSheetCsv, inEuros("2036-04")))).toEqual([
    "EUR,assets,stripe_balance,,363.78",
    "EUR,assets,total,,363.78",
    "EUR,liabilities,seller_payable,,133.35",
    "EUR,liabilities,tax_payable,,2.25",
    "EUR,liabilities,total,,135.60",
    "EUR,equity,total,,0.00",
    "EUR,earlier_profit,total,,229.08",
    "EUR,profit,total,,-0.90",
  ]);
  await expect(giveRate(shop, "2036-03", "0.95")).rejects.toMatchObject(refused("period_closed", "period"));
});

test("its summary journal moves each account as the trial balance does, in each program's file", async ({ shop }) => {
  await tradeInMarch(shop);
  await giveRate(shop, "2036-03-31", "0.92");
  const file = (query: Record<string, string>) =>
    shop.call(api.getSummaryJournalCsv, { query: { ...inEuros("2036-03").query, ...query } });
  await expect(shop.call(api.getSummaryJournal)).rejects.toMatchObject(refused("invalid_request", "currency"));
  await expect(file({ format: "xero" })).rejects.toThrow(
    "ACCOUNT_CODES lacks commission, fx, sales, seller_payable, stripe_balance",
  );

  const { entries } = await shop.call(api.getSummaryJournal, inEuros("2036-03"));
  const lines = entries.flatMap((entry) => entry.lines);
  const movedMinor = (type: string) =>
    lines.reduce((total, line) => total + (line.account === type ? line.debit_minor - line.credit_minor : 0), 0);
  const accounts = (await shop.call(api.getTrialBalanceReport, inEuros("2036-03"))).currencies[0]?.accounts ?? [];
  expect(entries.map(({ reference }) => reference)).toEqual(["2036-03-10", "2036-03-12", "2036-03-20", "revaluation"]);
  expect(accounts.map(({ type }) => [type, movedMinor(type)])).toEqual(
    accounts.map((row) => [row.type, row.change_minor]),
  );
  expect(accounts).toHaveLength(7);

  await shop.restart({
    ACCOUNT_CODES:
      "stripe_balance:1210,stripe_clearing:1360,seller_payable:1700,tax_payable:1770,sales:8200,commission:8510,stripe_fees:4970,fx:2150",
    ACCOUNT_NAMES:
      "stripe_balance:Stripe;seller_payable:Sellers;tax_payable:VAT;sales:Income:Sales;commission:Fees, earned;stripe_fees:Bank Charges;fx:Exchange",
  });
  expect((await file({ format: "xero" })).split("\r\n").toSpliced(1, 6).slice(0, 4)).toEqual([
    "*Narration,*Date,Description,*AccountCode,*TaxRate,*Amount",
    "Moneyspine 2036-03-12,12/03/2036,stripe_balance,1210,Tax Exempt,196.75",
    "Moneyspine 2036-03-12,12/03/2036,sales,8200,Tax Exempt,-200.00",
    "Moneyspine 2036-03-12,12/03/2036,stripe_fees,4970,Tax Exempt,3.25",
  ]);
  expect(rowsOf(await file({ format: "quickbooks" })).slice(-4)).toEqual([
    '2036-03-20,03/20/2036,"Fees, earned",,9.00,Moneyspine 2036-03-20',
    "2036-03-20,03/20/2036,Bank Charges,1.60,,Moneyspine 2036-03-20",
    "FX-2036-03-31,03/31/2036,Sellers,,1.80,Revaluation 2036-03-31",
    "FX-2036-03-31,03/31/2036,Exchange,1.80,,Revaluation 2036-03-31",
  ]);

  const datev = { format: "datev", consultant: "1001", client: "7" };
  const [header = "", ...table] = (await file(datev)).trimEnd().split("\r\n");
  expect(header).toMatch(/^"EXTF";700;21;"Buchungsstapel";13;\d{17};;"RE";"";"";1001;7;20360101;4;20360301;20360331;/);
  expect([header.split(";").length, ...new Set(table.map((row) => row.split(";").length))]).toEqual([31, 125]);
  expect(table[1]).toMatch(
    /^132,18;"S";"EUR";;;;1210;1360;;1003;"2036-03-10";;;"Moneyspine 2036-03-10 stripe_balance";/,
  );
  await expect(file({ format: "datev" })).rejects.toMatchObject(refused("invalid_request", "consultant"));
  await expect(
    shop.call(api.getSummaryJournalCsv, {
      query: { ...datev, currency: "EUR", from: "2036-02", through: "2036-03", fiscal_year_start: "3" },
    }),
  ).rejects.toMatchObject(refused("format_cannot_hold"));
});
