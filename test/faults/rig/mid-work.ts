import type { Shop } from "@harness/shop.ts";
import { expect } from "vitest";
import type { Trade } from "./trade.ts";

/** The connections that wait for a table which the test has locked. */
export const blocked = "pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'";

/** Resumes the trade, and runs `strike` while settlements are half written and a refund is made but not yet answered. */
export async function strikeMidWork(shop: Shop, trade: Trade, strike: () => unknown): Promise<void> {
  // Refunds first: a settlement that is stopped keeps the balances locked, and no refund would get as far as Stripe.
  const refund = shop.stripe.hold({ method: "POST", path: "/v1/refunds", when: "after" });
  trade.refundThosePaid();
  await refund.reached;
  const block = await shop.database.blockWrites("fulfilments");
  trade.letThoseOnThePagePay();
  await expect.poll(() => shop.database.count(blocked)).toBeGreaterThan(0);
  await strike();
  refund.release();
  await block.release();
}
