import { minute } from "@harness/core.ts";
import { goods, payOut } from "@harness/marketplace.ts";
import { item, test, type Shop } from "@harness/shop.ts";
import { expect } from "vitest";

const calls = {
  transfer: { path: "/v1/transfers", job: "finish_transfers", act: (shop: Shop) => payOut(shop) },
  refund: {
    path: "/v1/refunds",
    job: "finish_refunds",
    act: (shop: Shop, order: { id: string }) => shop.refund(order, { currency: "EUR", amount_minor: 1000 }),
  },
};

test.for(["transfer", "refund"] as const)(
  "a %s that is still running at Stripe as its key's hour ends is not made again",
  async (type, { shop, stripe }) => {
    const { path, job, act } = calls[type];
    await shop.seller("potter", { hold_days: 0 });
    const order = await shop.buy({ lines: [goods("potter", 3000), item(7000)] });
    stripe.fail({ method: "POST", path, as: "error_before", times: 2 });
    await act(shop, order);
    stripe.clearFaults();

    const slow = stripe.hold({ method: "POST", path });
    const repeating = shop.pass(59 * minute, job);
    await slow.reached;
    await shop.pass(5 * minute, job);
    if (type === "transfer") await payOut(shop);
    slow.release();
    await repeating;
    await shop.pass(20 * minute, job);

    expect([stripe.records()[type].length, await shop.findings()]).toEqual([1, []]);
  },
);
