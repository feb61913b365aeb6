import { autoRenewals, planGrants, subscriptions } from "@moneyspine/db";
import { eq, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { movePeriod, type ServicePeriod } from "../../ledger/deferrals/schedule.ts";
import { one } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { updateEntitlement } from "./entitlement.ts";
import { grantsOf, readSubscriptions, subscriber, type CurrentSubscription, type Plan } from "./subscription.ts";
import { layOut, type Grant, type Stretch } from "./timeline.ts";

export interface NewGrant extends Pick<Grant, "sourceId" | "seconds" | "currency" | "worthMinor" | "listMinor"> {
  plan: Plan;
  /** By default the plan's policy decides, against whatever plan is running. */
  mode?: Grant["mode"];
}

function modeFor(plan: Plan, current: CurrentSubscription | undefined): Grant["mode"] {
  if (!current || plan.rank === current.plan.rank) return "append";
  if (plan.rank > current.plan.rank) return plan.upgrade === "replace" ? "convert" : "carry";
  return plan.downgrade === "immediate" ? "convert" : "append";
}

/** Adds time to a prepaid subscription of a locked customer, or to a new one. */
export async function grantTime(
  tx: Tx,
  customerId: string,
  subscriptionId: string | undefined,
  { plan, mode, ...grant }: NewGrant,
): Promise<void> {
  const id = subscriptionId ?? tx.newId("sbs");
  if (!subscriptionId) await tx.insert(subscriptions).values({ id, customerId, billing: "prepaid", createdAt: tx.now });
  const current = (await readSubscriptions(tx, customerId, tx.now)).find(({ view }) => view.id === id);
  const earlier = await grantsOf(tx, id);
  // This transaction may have begun before the one that it waited for.
  const grantedAt = new Date(Math.max(tx.now.getTime(), earlier.at(-1)?.grantedAt.getTime() ?? 0));
  await tx.insert(planGrants).values({
    id: tx.newId("grn"),
    subscriptionId: id,
    sequence: earlier.length + 1,
    planVersionId: plan.versionId,
    mode: mode ?? modeFor(plan, current),
    ...grant,
    grantedAt,
  });
  await timeChanged(tx, customerId, id);
}

/** Takes back the time that an order or a code gave, or gives it again. */
export async function setRevoked(tx: Tx, sourceId: string, revoked: boolean): Promise<void> {
  const [grant] = await tx
    .update(planGrants)
    .set({ revokedAt: revoked ? tx.now : null })
    .where(eq(planGrants.sourceId, sourceId))
    .returning();
  if (!grant) return;
  // Time that was paid back must not be bought again behind the customer's back.
  if (revoked)
    await tx.update(autoRenewals).set({ consentId: null }).where(eq(autoRenewals.subscriptionId, grant.subscriptionId));
  await timeChanged(tx, (await subscriber(tx, grant.subscriptionId)).id, grant.subscriptionId);
}

/** Money that has gone back no longer buys time when the plan changes. A negative amount is money that came again. */
export async function lowerWorth(tx: Tx, sourceId: string, amountMinor: bigint): Promise<void> {
  const [grant] = await tx
    .update(planGrants)
    .set({ returnedMinor: sql`${planGrants.returnedMinor} + ${amountMinor}` })
    .where(eq(planGrants.sourceId, sourceId))
    .returning();
  if (grant) await timeChanged(tx, (await subscriber(tx, grant.subscriptionId)).id, grant.subscriptionId);
}

async function timeChanged(tx: Tx, customerId: string, subscriptionId: string): Promise<void> {
  await tx.update(autoRenewals).set({ dueAt: tx.now }).where(eq(autoRenewals.subscriptionId, subscriptionId));
  await updateEntitlement(tx, customerId);
  const timeline = layOut(await grantsOf(tx, subscriptionId));
  for (const grantId of new Set(timeline.map(({ grant }) => grant.id))) {
    const left = timeLeftOf(timeline, grantId, tx.now);
    if (left) await movePeriod(tx, grantId, left);
  }
}

function timeLeftOf(timeline: readonly Stretch[], grantId: string, now: Date): ServicePeriod | undefined {
  const own = timeline.filter(({ grant, end }) => grant.id === grantId && end > now.getTime());
  const [first, last] = [own[0], own.at(-1)];
  return first && last && { startsAt: new Date(Math.max(first.start, now.getTime())), endsAt: new Date(last.end) };
}

/** The time that one grant has left, for a revenue schedule that is to follow it. */
export async function timeOfGrant(tx: Tx, which: SQL) {
  const { id, subscriptionId } = one(await tx.select().from(planGrants).where(which));
  const left = timeLeftOf(layOut(await grantsOf(tx, subscriptionId)), id, tx.now);
  return left && { ...left, followsId: id };
}

export const planLineTerms = z.object({ subscription: z.string().optional(), trial: z.boolean().optional() });
