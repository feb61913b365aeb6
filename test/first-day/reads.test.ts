import { day, hour, minute } from "@harness/core.ts";
import { shopOrigin } from "@harness/edge.ts";
import { goods, payOut } from "@harness/marketplace.ts";
import { test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { runIfDue } from "@moneyspine/core";
import { expect } from "vitest";

const pollers = ["backfill_events", "reconcile", "poll_accounts"];

/** Lets the jobs keep their own schedule: those that poll Stripe at every step, and the rest once a day. */
async function live(shop: Shop, seconds: number, stepSeconds = 15 * minute): Promise<void> {
  for (let passed = 0; passed < seconds; passed += stepSeconds) {
    shop.clock.advance(stepSeconds);
    for (const job of shop.core().jobs)
      if (pollers.includes(job.name) || passed % day === 0) await runIfDue(shop.core(), job);
  }
}

const reads = (shop: Shop, path = "") =>
  shop.stripe.requests().filter((request) => request.method === "GET" && request.path.startsWith(path)).length;

test("a month with 100 new sellers and no sales takes under 3,000 reads", async ({ shop }) => {
  for (const index of times(50, String)) {
    await shop.seller(`ready${index}`);
    const params = { external_id: `onboarding${index}` };
    await shop.call(api.saveSeller, { params, body: { commission_percent: "10" } });
    await shop.call(api.createPayoutAccount, { params, body: { country: "DE" } });
  }
  await live(shop, hour, minute);
  await live(shop, 30 * day);
  expect(reads(shop)).toBeLessThan(3000);
  // Quiet is not blind: the books were still compared with Stripe's four times a day.
  expect(await shop.database.count("reconciliations")).toBeGreaterThanOrEqual(30 * 4);
});

test("an open order brings the polling back, so a payment with no webhook is found in 15 minutes", async ({
  shop,
  stripe,
}) => {
  await live(shop, day + hour);
  const { order, session } = await shop.checkOut({ expires_in_seconds: day - hour });
  await live(shop, 15 * minute);
  await stripe.pay(session);
  await live(shop, 15 * minute);
  expect(await shop.state(order)).toBe("paid");
});

test("a seller who was just paid is polled every six hours, however long they were quiet", async ({ shop, stripe }) => {
  const account = await shop.seller("potter", { hold_days: 0 });
  await live(shop, 10 * day, 6 * hour);
  await shop.buy({ lines: [goods("potter", 5000)] });
  await payOut(shop);
  await live(shop, 4 * day, 6 * hour);
  const { id } = stripe.finishPayout(stripe.payOut(account).id, "failed");
  await live(shop, 6 * hour, 6 * hour);
  const { data } = await shop.call(api.listBankPayouts, { params: { external_id: "potter" } });
  expect(data).toMatchObject([{ id, state: "failed" }]);
});

test("a seller who comes back to onboarding after days is seen ready within minutes", async ({ shop, stripe }) => {
  const params = { external_id: "potter" };
  await shop.call(api.saveSeller, { params, body: { commission_percent: "10" } });
  const made = await shop.call(api.createPayoutAccount, { params, body: { country: "DE" } });
  await live(shop, 5 * day, 6 * hour);
  await shop.call(api.createOnboardingLink, { params, body: { return_url: shopOrigin, refresh_url: shopOrigin } });
  stripe.onboard(String(made.stripe_account_id));
  await live(shop, 5 * minute, 5 * minute);
  expect(await shop.call(api.getSeller, { params })).toMatchObject({ payout_account: { ready: true } });
});
