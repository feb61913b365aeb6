import { expect, test } from "vitest";
import { openSandbox, secretKey } from "../sandbox.fixture.ts";

const monthly = { unitAmount: 159_999, currency: "EUR", interval: "month" } as const;

test("prices share a product, and can be listed with it", async () => {
  const { simulator, stripe } = await openSandbox();
  simulator.createPrice({ ...monthly, id: "price_top", productId: "prod_top", productName: "Top" });
  simulator.createPrice({ ...monthly, productId: "prod_top", intervalCount: 3 });
  simulator.createPrice(monthly);
  expect((await stripe.prices.list({ product: "prod_top", expand: ["data.product"] })).data).toMatchObject([
    { recurring: { interval_count: 3 }, product: { name: "Top" } },
    { id: "price_top", currency: "eur", unit_amount: 159_999 },
  ]);
  expect((await stripe.prices.retrieve("price_top")).unit_amount_decimal?.toString()).toBe("159999");
  expect((await stripe.products.list()).data).toHaveLength(2);
  expect(() => simulator.createPrice({ ...monthly, id: "price_top" })).toThrow("already exists");
  expect(() => simulator.createPrice({ ...monthly, intervalCount: 37 })).toThrow("three years");
});

test("Billing's controls work over HTTP", async () => {
  const { simulator, stripe } = await openSandbox();
  const post = async (name: string, body: object) => {
    const headers = { Authorization: `Bearer ${secretKey}` };
    return (
      await fetch(`${simulator.url}/_sim/${name}`, { method: "POST", headers, body: JSON.stringify(body) })
    ).json();
  };
  const { id: customerId } = await stripe.customers.create();
  await post("createPrice", { ...monthly, id: "price_top" });
  const tax = { percentage: 19, country: "de", inclusive: true };
  expect(await post("setTax", { customerId, tax })).toMatchObject({ country: "DE" });
  expect(await post("setTax", { customerId, tax: null })).toEqual({});
  expect(await post("setCard", { customerId, behaviour: "lost" })).toMatchObject({ error: { param: "behaviour" } });
  expect(await post("subscribeDirectly", { priceId: "price_top", customerId })).toMatchObject({ status: "active" });
});
