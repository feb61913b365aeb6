import { day, minute } from "@harness/core.ts";
import { chargeOf, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

async function buyByDebit(shop: Shop) {
  const { order, session } = await shop.checkOut({ allow_delayed_payment: true });
  await shop.stripe.pay(session, { method: "delayed" });
  await shop.stripe.finishDelayed(session, "succeeded");
  await shop.stripe.deliver();
  return shop.read(order);
}

test.for(["bounce", "chargeback", "refund in the Dashboard"] as const)(
  "a refund that never reached Stripe gives way to a %s, and the buyer's credit is left alone",
  async (cause, { shop, stripe }) => {
    const order = await buyByDebit(shop);
    await shop.adjust(800);
    stripe.fail({ method: "POST", path: "/v1/refunds", as: "unauthorized", times: 100 });
    const { id, state } = await shop.refund(order);
    if (cause === "bounce") stripe.bounceDebit(chargeOf(order));
    else if (cause === "chargeback") stripe.closeDispute(stripe.openDispute(chargeOf(order)).id, "lost");
    else stripe.refundFromDashboard(chargeOf(order));
    await stripe.deliver();
    expect([state, await shop.wallet(), await shop.notices()]).toMatchObject([
      "requested",
      { granted_minor: 800, debt_minor: 0 },
      [],
    ]);

    stripe.clearFaults();
    await shop.pass(2 * minute);
    expect([await shop.call(api.getRefund, { params: { id } }), await shop.findings()]).toMatchObject([
      { state: "failed", failure_message: expect.stringContaining("withdrawn") },
      [],
    ]);
    expect(stripe.records().refund).toHaveLength(cause === "refund in the Dashboard" ? 1 : 0);
  },
);

test("what a withdrawn refund leaves owed has its notice", async ({ shop, stripe }) => {
  const order = await shop.buy();
  stripe.denyPermissions(["charge_write"]);
  await shop.refund(order);
  stripe.refundFromDashboard(chargeOf(order), 2000);
  await stripe.deliver();
  expect(await shop.read(order)).toMatchObject({ refunded_minor: 5000, payments: [{ owed_minor: 3000 }] });
  expect(await shop.notices()).toContain("refund_failed");
});

test("credit that was taken for an excess returns with its origin and its expiry", async ({ shop, stripe }) => {
  const order = await shop.buy();
  await shop.adjust(800, { expires_at: new Date(shop.clock.now().getTime() + day * 1000).toISOString() });
  stripe.setRefundOutcome("pending");
  const refund = await shop.refund(order);
  stripe.closeDispute(stripe.openDispute(chargeOf(order)).id, "lost");
  await stripe.deliver();
  expect(await shop.wallet()).toMatchObject({ total_minor: 0, debt_minor: 4200 });

  stripe.finishRefund(String(refund.provider_refund_id), "failed");
  await stripe.deliver();
  expect(await shop.wallet()).toMatchObject({ granted_minor: 800, bought_minor: 0, debt_minor: 0 });
  await shop.pass(2 * day);
  expect([await shop.wallet(), await shop.findings()]).toMatchObject([{ total_minor: 0 }, []]);
});
