import { minute } from "@harness/core.ts";
import type { startReceiver } from "@harness/servers.ts";
import type { Shop } from "@harness/shop.ts";
import { expect } from "vitest";
import { z } from "zod";
import type { Cores } from "./cores.ts";
import { refundMinor, type Trade } from "./trade.ts";

const ascending = (amounts: number[]) => amounts.toSorted((left, right) => left - right);

/** The order of each distinct `order.paid` that a service has had. A repeat under the same id is allowed. */
export function ordersToldTo({ received }: Awaited<ReturnType<typeof startReceiver>>): string[] {
  const bodies = new Map(received.map(({ headers, body }) => [headers["webhook-id"], body]));
  return [...bodies.values()].map((body) => z.string().parse(/ord_\w+/.exec(body)?.[0])).toSorted();
}

/** Lets time pass, and does nothing else, until no buyer, event, refund or webhook is left waiting. */
async function waitOut(shop: Shop, cores: Cores, trade: Trade): Promise<void> {
  let [polls, jumps] = [0, 0];
  async function waiting() {
    // Ever rarer, so that on a slow machine live work still gets to finish inside its lease.
    if (polls++ === jumps * (jumps + 1)) {
      jumps++;
      cores.advance(3 * minute);
    }
    const [rows] = await shop.database.sql(`SELECT
      (SELECT count(*)::int FROM stripe_events WHERE processed_at IS NULL AND dead_lettered_at IS NULL) AS inbox,
      (SELECT count(*)::int FROM refunds WHERE state IN ('requested', 'pending')) AS refunds,
      (SELECT count(*)::int FROM webhook_deliveries WHERE state = 'pending') AS webhooks`);
    return { ...rows, callers: trade.underWay(), stripe: shop.stripe.pending().length };
  }
  await expect
    .poll(waiting, { interval: 200, timeout: 90_000 })
    .toEqual({ inbox: 0, refunds: 0, webhooks: 0, callers: 0, stripe: 0 });
}

/** Expects that the system comes back unaided, having lost nothing and done nothing twice. */
export async function expectRecovery(shop: Shop, cores: Cores, trade: Trade): Promise<void> {
  await waitOut(shop, cores, trade);
  expect(trade.failures).toEqual([]);
  await cores.expectAlive();

  const inbox = await shop.database.sql("SELECT stripe_event_id FROM stripe_events WHERE processed_at IS NOT NULL");
  const processed = new Set(inbox.map((row) => row.stripe_event_id));
  expect(trade.deliveries.filter(({ status, eventId }) => status === 200 && !processed.has(eventId))).toEqual([]);
  expect(processed).toEqual(new Set(shop.stripe.events().map(({ id }) => id)));
  expect(await shop.database.sql("SELECT type, last_error FROM stripe_events WHERE attempts > 0")).toEqual([]);

  const prices = ascending(trade.orders.map(({ priceMinor }) => priceMinor));
  const { charge: charges, refund: refunds } = shop.stripe.records();
  expect(ascending(charges.map(({ amount }) => amount))).toEqual(prices);
  expect(charges.map((charge) => charge.amount_refunded)).toEqual(prices.map(() => refundMinor));
  expect(refunds).toHaveLength(prices.length);

  for (const table of ["orders", "payments", "fulfilments", "refunds", "ledger_transactions WHERE type = 'sale'"]) {
    expect(await shop.database.count(table), table).toBe(prices.length);
  }
  for (const order of trade.orders) {
    expect(await shop.read(order)).toMatchObject({ paid_minor: order.priceMinor, refunded_minor: refundMinor });
  }
  expect(ordersToldTo(trade.receiver)).toEqual(trade.orders.map(({ id }) => id).toSorted());
  expect(await shop.findings()).toEqual([]);
  expect(await shop.notices()).toEqual([]);
}
