import { day, minute } from "@harness/core.ts";
import { expectReceived, goods, payOut } from "@harness/marketplace.ts";
import { loseToRestore } from "@harness/restore.ts";
import { test } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { assert, expect } from "vitest";

const lines = [goods("potter", 10_000)];

test.beforeEach(({ shop }) => shop.seller("potter", { hold_days: 0 }).then(() => {}));

test("transfers made after a backup are booked on its restore, and not made again", async ({ shop, stripe }) => {
  await shop.call(api.loadSellerBalance, {
    params: { external_id: "potter" },
    body: { currency: "EUR", amount_minor: 700 },
  });
  stripe.topUp(700);
  const order = await shop.buy({ lines });
  await loseToRestore(shop, async () => {
    await payOut(shop);
    await shop.refund(order, { currency: "EUR", amount_minor: 5000 });
    await shop.pass(minute);
  });

  await shop.call(api.backfillStripeEvents, { body: {} });
  expect([await payOut(shop), stripe.records().transfer.length]).toEqual([[], 2]);
  await shop.pass(minute);
  await expectReceived(shop, "potter", 5200);
});

test("a lost transfer that its event books before the core has looked still holds payouts", async ({
  shop,
  stripe,
}) => {
  await shop.seller("weaver", { hold_days: 0 });
  await shop.buy({ lines });
  await shop.buy({ lines: [goods("weaver", 5000)] });
  await loseToRestore(shop, async () => {
    await shop.call(api.recordOutsidePayout, {
      params: { external_id: "weaver" },
      body: { currency: "EUR", amount_minor: 4500, reason: "Paid by bank" },
    });
    await payOut(shop);
  });

  await shop.call(api.backfillStripeEvents, { body: {} });
  expect(await payOut(shop)).toMatchObject([{ seller: "weaver", hold_reason: "restored" }]);
  expect([stripe.records().transfer.length, await shop.notices()]).toEqual([1, ["database_behind"]]);
});

test("a seller whose new account the restore lost is not paid at the old one", async ({ shop, stripe }) => {
  const params = { external_id: "potter" };
  const fresh = stripe.createConnectedAccount({ country: "DE" }).id;
  const replace = () =>
    shop.call(api.replacePayoutAccount, { params, body: { stripe_account_id: fresh, reason: "Moved" } });
  await shop.buy({ lines });
  await shop.seller("potter", { hold_days: 1 });
  await shop.buy({ lines });
  await loseToRestore(shop, () => replace().then(() => payOut(shop)));
  await shop.runJobs("recover_from_restore");
  await shop.call(api.resumeAfterRestore, { body: { reason: "Checked" } });

  shop.clock.advance(2 * day);
  expect([await payOut(shop), await shop.notices()]).toMatchObject([[{ hold_reason: "paused" }], ["payout_held"]]);
  await replace();
  await shop.call(api.pausePayouts, { params, body: { paused: false, reason: "Replaced again" } });
  await payOut(shop);
  await expectReceived(shop, "potter", 18_000);
});

test("a lost bonus counts only in its own currency, and for what was sent", async ({ shop, stripe }) => {
  const bonus = (currency: string, amountMinor: number) =>
    shop.call(api.adjustSellerBalance, {
      params: { external_id: "potter" },
      body: { currency, amount_minor: amountMinor, reason: "Best of May" },
    });
  stripe.topUp(50_000);
  await loseToRestore(shop, () => bonus("EUR", 700).then(() => payOut(shop)));
  await shop.runJobs("recover_from_restore");
  await shop.call(api.resumeAfterRestore, { body: { reason: "Checked" } });

  await bonus("USD", 300);
  // The platform has no dollars, so Stripe's refusal shows that the transfer was asked for.
  expect(await payOut(shop)).toMatchObject([{ currency: "USD", payable_minor: 300, hold_reason: "refused" }]);
  await bonus("EUR", 1000);
  await payOut(shop);
  expect(stripe.records().transfer.map(({ amount }) => amount)).toEqual([700, 300]);
  await expectReceived(shop, "potter", 1000);
});

test("a converted transfer waits for the payment that the restore lost too", async ({ shop, stripe }) => {
  stripe.setExchangeRate("usd", 0.92);
  const { order, session } = await shop.checkOut({ currency: "USD", lines });
  const restored = await loseToRestore(shop, async () => {
    await stripe.pay(session);
    await shop.call(api.refreshOrder, { params: { id: order.id } });
    // Reconciliation goes oldest first. Within one second the order is chance, and the transfer may need a second run.
    await shop.pass(minute);
    await payOut(shop);
  });

  const mend = await restored.breakInserts("payments");
  expect(await shop.findings()).toContainEqual(
    expect.stringContaining(`paid out ${order.id}, which is not booked yet`),
  );
  await mend();
  await shop.call(api.reconcile);
  expect([await payOut(shop), stripe.records().transfer]).toMatchObject([[], [{ amount: 8280 }]]);
  expect([await shop.findings(), await shop.balances("USD")]).toEqual([[], { commission: -1000, fx: 1000 }]);
});

test("another app's transfer that copies our metadata is not ours", async ({ shop, stripe }) => {
  await shop.buy({ lines });
  await payOut(shop);
  stripe.topUp(9000);
  const [{ destination, metadata } = {}] = stripe.records().transfer;
  assert(typeof destination === "string");
  await shop.sdk.v1.transfers.create({ amount: 9000, currency: "eur", destination, metadata });
  await stripe.deliver();

  expect([await shop.findings(), await shop.database.count("transfers")]).toEqual([[], 1]);
});
