import { expect, test } from "vitest";
import { line, openSandbox } from "../sandbox.fixture.ts";

test.for([
  { inclusive: true, total: 3570, tax: 570, taxable: 3000 },
  { inclusive: false, total: 4248, tax: 678, taxable: 3570 },
])("tax rates with inclusive $inclusive reach the charge, the breakdown and the invoice", async (expected) => {
  const { inclusive, total, tax, taxable } = expected;
  const { simulator, stripe, checkout } = await openSandbox();
  const rate = await stripe.taxRates.create({ display_name: "VAT", percentage: 19, inclusive, country: "DE" });
  const line_items = [1190, 2380].map((amount) => ({ ...line(amount), tax_rates: [rate.id] }));
  for (const enabled of [false, true])
    await simulator.pay((await checkout({ line_items, invoice_creation: { enabled } })).id);

  const { data } = await stripe.checkout.sessions.list({
    status: "complete",
    expand: ["data.total_details.breakdown"],
  });
  const breakdown = { discounts: [], taxes: [{ amount: tax, rate, taxable_amount: taxable }] };
  const session = { amount_subtotal: 3570, amount_total: total, total_details: { amount_tax: tax, breakdown } };
  expect(data).toMatchObject([session, session]);
  expect((await stripe.checkout.sessions.retrieve(String(data[0]?.id))).total_details).not.toHaveProperty("breakdown");
  expect(simulator.records()).toMatchObject({
    charge: [{ amount: total }, { amount: total }],
    invoice: [{ total, total_taxes: [{ amount: tax, tax_rate_details: { tax_rate: rate.id } }] }],
  });
});

test("a line's tax rate must exist and be active", async () => {
  const { stripe, checkout } = await openSandbox();
  const archived = await stripe.taxRates.create({ display_name: "VAT", percentage: 7, inclusive: true, active: false });
  for (const id of [archived.id, "txr_none"]) {
    const refused = checkout({ line_items: [{ ...line(1000), tax_rates: [id] }] });
    await expect(refused).rejects.toMatchObject({ param: "line_items[0][tax_rates]" });
  }
});
