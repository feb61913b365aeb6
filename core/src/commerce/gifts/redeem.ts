import { Refusal } from "@moneyspine/contract";
import { codeBatches, codeGuesses, codes, planGrants } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { and, eq, gt } from "drizzle-orm";
import { accounts } from "../../ledger/accounts/chart.ts";
import { deferRevenue } from "../../ledger/deferrals/schedule.ts";
import { credit, debit } from "../../ledger/posting/legs.ts";
import { readOrder } from "../../orders/order.ts";
import { addSeconds, daySeconds, hourSeconds } from "../../platform/clock.ts";
import type { Settings } from "../../platform/config/settings.ts";
import { ensureCustomer, lockCustomer } from "../../platform/customers/customer.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { withSavepoint, type Tx } from "../../platform/database/transaction.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { addCredit } from "../../wallet/credits.ts";
import { postAndCollect } from "../../wallet/debt.ts";
import { assertWithinDailyLimit } from "../credit/limits.ts";
import { grantTime, timeOfGrant } from "../subscriptions/grant.ts";
import { assertRoomForSubscription } from "../subscriptions/limits.ts";
import { isLive, readPlan, readSubscriptions, type Plan } from "../subscriptions/subscription.ts";
import type { Code } from "./kind.ts";
import { hashCode } from "./spelling.ts";

const missesPerHour = 10;

export const rewardView = async (db: Queries, { planVersionId, currency, amountMinor }: Code) =>
  planVersionId
    ? { plan: (await readPlan(db, planVersionId)).sku, currency: null, amount_minor: null }
    : { plan: null, currency, amount_minor: amountMinor };

/** Claims a code. A miss commits its count before it is refused, and says nothing of why. */
export async function redeemCode({ transact, settings }: Runtime, externalId: string, typed: string) {
  const reward = await transact(async (tx) => {
    const { id: customerId } = await ensureCustomer(tx, externalId);
    lockCustomer(tx, customerId);
    const [guesses] = await tx
      .select()
      .from(codeGuesses)
      .where(and(eq(codeGuesses.customerId, customerId), gt(codeGuesses.since, addSeconds(tx.now, -hourSeconds))));
    if (guesses && guesses.misses >= missesPerHour)
      throw new Refusal("rate_limited", "Too many codes were refused. Try again in an hour.");

    const claimed = await withSavepoint(tx, () => claim(settings, tx, customerId, typed)).catch((error: unknown) => {
      // Only the gift's own buyer meets the limit, so saying so gives nothing away.
      if (!(error instanceof Refusal) || error.code === "top_up_limit_reached") throw error;
    });
    if (claimed) return rewardView(tx, claimed);
    const set = { misses: (guesses?.misses ?? 0) + 1, since: guesses?.since ?? tx.now };
    await tx
      .insert(codeGuesses)
      .values({ customerId, ...set })
      .onConflictDoUpdate({ target: codeGuesses.customerId, set });
    return undefined;
  });
  if (!reward) throw new Refusal("code_refused");
  return reward;
}

async function claim(settings: Settings, tx: Tx, customerId: string, typed: string): Promise<Code | undefined> {
  const [code] = await tx
    .select()
    .from(codes)
    .where(eq(codes.secretHash, hashCode(typed)))
    .for("no key update");
  // Asking again after a lost answer gets the same answer.
  if (code?.claimedBy === customerId) return code;
  const [batch] = await tx
    .select()
    .from(codeBatches)
    .where(eq(codeBatches.id, code?.batchId ?? ""));
  if (code?.state !== "unclaimed" || (batch?.expiresAt && batch.expiresAt <= tx.now)) return undefined;

  await tx
    .update(codes)
    .set({ state: "claimed", claimedBy: customerId, claimedAt: tx.now })
    .where(eq(codes.id, code.id));
  if (code.planVersionId) await giveTerm(settings, tx, customerId, code, await readPlan(tx, code.planVersionId));
  if (code.currency === null) return code;

  const amount = money(code.amountMinor, code.currency);
  // A gift of credit to oneself is a top-up.
  if (!code.planVersionId && code.orderId && (await readOrder(tx, code.orderId)).customerId === customerId)
    await assertWithinDailyLimit(tx, { customerId, currency: code.currency }, { ...amount, field: "code" });
  const expiresAt = batch?.creditExpiresInDays ? addSeconds(tx.now, batch.creditExpiresInDays * daySeconds) : null;
  await postAndCollect(tx, { type: "code_claimed", reference: { type: "code", id: code.id }, effectiveAt: tx.now }, [
    debit(batch ? accounts.promotions : accounts.giftsPayable, amount),
    code.planVersionId
      ? credit(accounts.sales, amount)
      : await addCredit(tx, { customerId, currency: code.currency }, [
          { amountMinor: code.amountMinor, origin: batch ? "granted" : "bought", expiresAt, sourceId: code.id },
        ]),
  ]);
  return code;
}

/** The term goes after whatever time there is, on its own plan and at its own worth, so that time is not touched. */
async function giveTerm(settings: Settings, tx: Tx, customerId: string, code: Code, plan: Plan): Promise<void> {
  const live = (await readSubscriptions(tx, customerId, tx.now)).filter(
    (subscription) => isLive(subscription) && subscription.view.billing === "prepaid",
  );
  const target = live.find((subscription) => subscription.plan.productId === plan.productId) ?? live[0];
  if (!target) await assertRoomForSubscription(settings, tx, customerId, plan, {});
  const paidMinor = code.orderId ? (await readOrder(tx, code.orderId)).paidMinor : 0n;
  const worth = { currency: code.currency, worthMinor: paidMinor, listMinor: paidMinor };
  await grantTime(tx, customerId, target?.view.id, {
    sourceId: code.id,
    plan,
    mode: "append",
    seconds: plan.duration_days * daySeconds,
    ...worth,
  });
  const { orderId: sourceId, currency, amountMinor: revenueMinor } = code;
  if (!settings.DEFER_REVENUE || sourceId === null || currency === null) return;
  const service = await timeOfGrant(tx, eq(planGrants.sourceId, code.id));
  if (service)
    await deferRevenue(tx, { sourceId, position: 0, currency, revenueMinor, ...service, effectiveAt: tx.now });
}
