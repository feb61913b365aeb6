import { startOtherStripe } from "@harness/servers.ts";
import { test } from "@harness/shop.ts";
import { expect } from "vitest";

test.for([
  ["account", "sk_test_other", () => "acct_other", "is for acct_other in test mode, but this database belongs to"],
  ["mode", "sk_live_shop", (own: string) => own, "in live mode, but this database belongs to"],
] as const)("a key of another %s stops start-up", async ([, secretKey, account, message], { shop, stripe }) => {
  const other = await startOtherStripe({ secretKey, accountId: account(stripe.accountId) });

  await expect(shop.restart({ STRIPE_SECRET_KEY: secretKey, STRIPE_API_URL: other.url })).rejects.toThrow(message);
});

test("while Stripe is down the core starts with the key it knows, and with no other", async ({ shop, stripe }) => {
  stripe.fail({ method: "GET", path: "/v1/account", times: 100, as: "rate_limit" });

  await shop.restart({});
  expect((await shop.order()).state).toBe("pending");
  await expect(shop.restart({ STRIPE_SECRET_KEY: "sk_test_new" })).rejects.toThrow(/^STRIPE_SECRET_KEY: /);
});
