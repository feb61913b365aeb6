import { billingSessions, stripePrices } from "@moneyspine/db";
import { and, eq, isNotNull, isNull, sql } from "drizzle-orm";
import type { Queries } from "../../platform/database/pool.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { expireSession, readBillingSession } from "../../stripe/sessions.ts";

/** The Checkout Sessions on which a customer could still start a Stripe Billing subscription, each with its plan. */
export const openSubscribePages = (db: Queries, customerId: string) =>
  db
    .select({
      id: billingSessions.id,
      stripeSessionId: billingSessions.stripeSessionId,
      productId: stripePrices.planId,
    })
    .from(billingSessions)
    .leftJoin(stripePrices, eq(stripePrices.id, sql`${billingSessions.request} #>> '{line_items,0,price}'`))
    .where(
      and(
        eq(billingSessions.customerId, customerId),
        eq(billingSessions.purpose, "subscribe"),
        isNotNull(billingSessions.checkAt),
        isNull(billingSessions.stripeSubscriptionId),
      ),
    );

/** Expires those sessions. Returns false if one was paid first, and leaves that one to be recorded. */
export async function expireSubscribePages(runtime: Runtime, customerId: string): Promise<boolean> {
  let allExpired = true;
  for (const { id, stripeSessionId } of await openSubscribePages(runtime.db, customerId)) {
    await expireSession(runtime, stripeSessionId ?? "");
    const { isExpired } = await readBillingSession(runtime, stripeSessionId ?? "");
    if (isExpired) await runtime.db.update(billingSessions).set({ checkAt: null }).where(eq(billingSessions.id, id));
    allExpired &&= isExpired;
  }
  return allExpired;
}
