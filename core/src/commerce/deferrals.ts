import { planGrants } from "@moneyspine/db";
import type { LineShares } from "@moneyspine/money";
import { eq } from "drizzle-orm";
import { changeRevenue, deferRevenue } from "../ledger/deferrals/schedule.ts";
import type { OrderHook } from "../orders/hook.ts";
import type { Line, Order } from "../orders/order.ts";
import type { Settings } from "../platform/config/settings.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { addOnLineTerms } from "./add-ons/kind.ts";
import { timeOfGrant } from "./subscriptions/grant.ts";

/** What the buyer pays the platform, without tax. */
const revenueMinor = (shares: LineShares) => shares.platformLegMinor - shares.promotionLegMinor;

/** The time that a line pays for. A Stripe Billing invoice and a gift are deferred where they are booked and claimed. */
async function serviceOf(tx: Tx, order: Order, line: Line) {
  const { kind, serviceStartsAt: startsAt, serviceEndsAt: endsAt } = line;
  if (kind === "product") return startsAt && endsAt && { startsAt, endsAt };
  if (kind !== "plan" && kind !== "plan_add_on") return undefined;
  const joined = kind === "plan" ? undefined : addOnLineTerms.parse(line.kindTerms).plan_grant;
  return timeOfGrant(tx, joined ? eq(planGrants.id, joined) : eq(planGrants.sourceId, order.id));
}

/** Commission is earned when the sale is made, so only the platform's own lines are deferred. */
export const deferralHook = (settings: Settings): OrderHook => ({
  async settled(tx, order) {
    if (!settings.DEFER_REVENUE) return;
    const { id: sourceId, currency } = order;
    for (const line of order.lines.filter(({ sellerId }) => sellerId === null)) {
      const service = await serviceOf(tx, order, line);
      const revenue = { sourceId, position: line.position, currency, revenueMinor: revenueMinor(line) };
      if (service) await deferRevenue(tx, { ...revenue, ...service, effectiveAt: order.paidAt ?? tx.now });
    }
  },

  // What was deferred has to follow its refunds, even once the setting is off.
  linesChanged: (tx, order, _legs, back) =>
    changeRevenue(
      tx,
      order.id,
      back.map((shares) => ({ position: shares.position, revenueMinor: -revenueMinor(shares) })),
    ),
});
