import { returnUrls, test } from "@harness/shop.ts";
import { expect } from "vitest";
import { createClient } from "./client.ts";

test("every order leads somewhere: to Stripe's page if a card has to pay, and else back to the shop", async ({
  shop,
}) => {
  const client = createClient({ url: shop.edge.coreUrl, apiKey: shop.apiKey });
  const [byCard, byBank, cancelled] = [
    await shop.order(),
    await shop.order({ provider: "manual" }),
    await shop.order(),
  ];
  await client.cancelOrder({ params: { id: cancelled.id } });
  await shop.adjust(5000);
  const byWallet = await shop.order({ use_wallet: true });

  const outcomes = [];
  for (const placed of [byCard, byWallet, byBank, cancelled]) {
    const { order, url } = await client.continueToPayment(placed, returnUrls);
    outcomes.push([order.state, url === returnUrls.success_url ? "the shop" : url === order.payment_url && "Stripe"]);
  }
  expect(outcomes).toEqual([
    ["pending", "Stripe"],
    ["paid", "the shop"],
    ["pending", "the shop"],
    ["cancelled", "the shop"],
  ]);
});
