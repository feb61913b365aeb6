import { item, refused, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const atStripe = (shop: Shop, session: string) =>
  shop.sdk.v1.checkout.sessions.retrieve(session, { expand: ["line_items"] });

test.for([
  ["JPY", 500, 500],
  ["UGX", 10_000, 1_000_000],
  ["ISK", 1000, 100_000],
  ["MGA", 1_000_000, 10_000],
  ["KWD", 1230, 1230],
] as const)("%s %d goes to Stripe as %d, and is booked as it was", async ([currency, ours, theirs], { shop }) => {
  const { order, session } = await shop.checkOut({ currency, lines: [item(ours)] });
  const paid = await shop.stripe.pay(session);
  await shop.stripe.deliver();

  expect(paid).toMatchObject({ amount_total: theirs, currency: currency.toLowerCase() });
  expect(await shop.read(order)).toMatchObject({ state: "paid", paid_minor: ours });
  expect(await shop.balances(currency)).toMatchObject({ sales: -ours });
});

test.for([
  ["EUR", 49],
  ["EUR", 100_000_000],
  ["KWD", 1234],
  ["MGA", 1_000_050],
] as const)("%s %d, which Stripe cannot charge, is refused as an order", async ([currency, amountMinor], { shop }) => {
  await expect(shop.order({ currency, lines: [item(amountMinor)] })).rejects.toMatchObject(
    refused("amount_not_chargeable", "lines"),
  );
});

test("language, email, consent and invoice reach Stripe, and the receipt and consent are kept", async ({ shop }) => {
  const { order, session } = await shop.checkOut({
    buyer: { email: "a@example.com", locale: "de-AT", country: "AT", vat_id: "ATU12345678" },
    consent_text: "Ich verzichte auf den Widerruf.",
    create_invoice: true,
  });

  expect(await atStripe(shop, session)).toMatchObject({
    locale: "de",
    customer_email: "a@example.com",
    custom_text: { terms_of_service_acceptance: { message: "Ich verzichte auf den Widerruf." } },
    invoice_creation: { enabled: true },
  });
  await shop.stripe.pay(session);
  await shop.stripe.deliver();
  const paid = await shop.read(order);
  expect(paid).toMatchObject({
    buyer: { country: "AT", vat_id: "ATU12345678" },
    consent: { text: "Ich verzichte auf den Widerruf." },
    invoice_id: expect.stringMatching(/^in_/),
  });
  expect((await fetch(String(paid.receipt_url))).status).toBe(200);
});

test("a customer who came with a Stripe id pays as that customer", async ({ shop }) => {
  const { id } = await shop.sdk.v1.customers.create({ email: "a@example.com" });
  await shop.call(api.saveCustomer, { params: { external_id: "buyer" }, body: { stripe_customer_id: id } });

  expect((await atStripe(shop, (await shop.checkOut()).session)).customer).toBe(id);
  await expect(
    shop.call(api.saveCustomer, { params: { external_id: "other" }, body: { stripe_customer_id: id } }),
  ).rejects.toMatchObject(refused("already_linked", "stripe_customer_id"));
});

test("a total that does not divide by its quantity still reaches Stripe to the cent", async ({ shop }) => {
  const { session } = await shop.checkOut({ lines: [{ ...item(1000), quantity: 3, discount_minor: 1 }, item(70)] });

  expect((await atStripe(shop, session)).line_items?.data).toMatchObject([
    { description: "3 × Item", amount_total: 2999 },
    { description: "Item", amount_total: 70 },
  ]);
});
