import { Refusal } from "@moneyspine/contract";
import { trials } from "@moneyspine/db";
import { totalOf } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import { opposite } from "../../ledger/posting/legs.ts";
import { listedPrice, type OrderKind, type PriceRequest } from "../../orders/kind.ts";
import { reversalLegs, saleLegs } from "../../orders/legs.ts";
import type { Line } from "../../orders/order.ts";
import { totalMinor } from "../../orders/price.ts";
import { daySeconds } from "../../platform/clock.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { walletOf } from "../../wallet/holds.ts";
import { grantTime, lowerWorth, planLineTerms, setRevoked } from "./grant.ts";
import { assertRoomForSubscription, flagDuplicates, makeRoomForSubscription } from "./limits.ts";
import { readPlan, readSubscriptions, type CurrentSubscription } from "./subscription.ts";

/** The prepaid subscription that a line names, which has to be the buyer's own. */
export async function namedSubscription(
  db: Queries,
  { customer, line, field }: PriceRequest,
  now: Date,
): Promise<CurrentSubscription | undefined> {
  if (!customer) throw Refusal.ofField("customer_required", "customer", "is needed to subscribe");
  if (line.subscription === undefined) return undefined;
  const own = customer.id === undefined ? [] : await readSubscriptions(db, customer.id, now);
  const named = own.find(({ view }) => view.id === line.subscription && view.billing === "prepaid");
  if (!named)
    throw Refusal.ofField("invalid_line", `${field}.subscription`, "names no prepaid subscription of this customer");
  return named;
}

const planOf = (db: Queries, line: Line) => readPlan(db, line.productVersionId ?? "");

/** One term of a prepaid plan: a new subscription, or an extension or a change of the one that the line names. */
export const planKind = (runtime: Runtime): OrderKind => ({
  choices: ["subscription", "trial"],

  async price(db, request) {
    const { line, field } = request;
    const { product, price } = listedPrice(request);
    await namedSubscription(db, request, runtime.clock.now());
    if (line.quantity !== 1) throw Refusal.ofField("invalid_line", `${field}.quantity`, "must be 1 for a plan");
    if (line.trial && (line.subscription || !product.terms.kindTerms.plan?.trial_days)) {
      throw Refusal.ofField("invalid_line", `${field}.trial`, "needs a new subscription to a plan that has trial_days");
    }
    const terms = { subscription: line.subscription, trial: line.trial };
    return {
      name: product.terms.name,
      unitAmountMinor: line.trial ? 0n : price.unitAmountMinor,
      seller: null,
      walletMayPay: true,
      terms,
    };
  },

  assertTogether([, second]) {
    if (second)
      throw Refusal.ofField(
        "invalid_line",
        `lines.${second.position}.sku`,
        "is a second plan, and needs an order of its own",
      );
  },

  async reserve(tx, order, lines) {
    const { customerId } = walletOf(order);
    const { subscription, trial } = planLineTerms.parse(one(lines).kindTerms);
    const plan = await planOf(tx, one(lines));
    const adding = { subscriptionId: subscription, orderId: order.id };
    // A payment that comes late is older than any page, and must not wait on Stripe.
    await (order.state === "pending"
      ? makeRoomForSubscription(runtime, tx, customerId, plan, adding)
      : assertRoomForSubscription(runtime.settings, tx, customerId, plan, adding));
    if (
      trial &&
      (await tx.insert(trials).values({ customerId, orderId: order.id }).onConflictDoNothing()).rowCount === 0
    )
      throw new Refusal("trial_used");
  },

  async release(tx, order) {
    await tx.delete(trials).where(and(eq(trials.customerId, walletOf(order).customerId), eq(trials.orderId, order.id)));
  },

  async settle(tx, order, lines) {
    const line = one(lines);
    const { subscription, trial } = planLineTerms.parse(line.kindTerms);
    const plan = await planOf(tx, line);
    const seconds = (trial ? (plan.trial_days ?? 0) : plan.duration_days) * daySeconds;
    const worth = { currency: order.currency, worthMinor: totalMinor(line), listMinor: line.subtotalMinor };
    await grantTime(tx, walletOf(order).customerId, subscription, {
      sourceId: order.id,
      plan,
      seconds,
      ...worth,
      mode: trial ? "trial" : undefined,
    });
    await flagDuplicates(runtime.settings, tx, walletOf(order).customerId);
    return saleLegs(line);
  },

  async reverse(tx, order, reversal) {
    if (one(reversal.allocations).quantity > 0) await setRevoked(tx, order.id, true);
    await lowerWorth(tx, order.id, totalOf(reversal.allocations));
    await flagDuplicates(runtime.settings, tx, walletOf(order).customerId);
    return reversalLegs(reversal);
  },

  async restore(tx, order, reversal) {
    await lowerWorth(tx, order.id, -totalOf(reversal.allocations));
    if (one(reversal.allocations).quantity > 0) await setRevoked(tx, order.id, false);
    await flagDuplicates(runtime.settings, tx, walletOf(order).customerId);
    return opposite(reversalLegs(reversal));
  },
});
