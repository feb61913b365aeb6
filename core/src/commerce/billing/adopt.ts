import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { customers, stripeSubscriptions } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Payments } from "../../payments/context.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import { describeError, isOutage } from "../../platform/failures.ts";
import { runningSubscriptions, type SubscriptionSnapshot } from "../../stripe/subscriptions.ts";
import { planVersionFor } from "../prices/price.ts";
import { itemOf, syncSubscription } from "./sync.ts";

type Adoption = z.output<typeof api.Adoption>;

/** Takes over the account's running subscriptions. Each needs a linked customer and a price that has a plan. */
export async function adoptSubscriptions(payments: Payments, { dryRun }: { dryRun: boolean }): Promise<Adoption[]> {
  const results: Adoption[] = [];
  for await (const subscription of runningSubscriptions(payments))
    results.push({ stripe_subscription_id: subscription.id, ...(await adopt(payments, subscription, dryRun)) });
  return results;
}

async function adopt(
  payments: Payments,
  subscription: SubscriptionSnapshot,
  dryRun: boolean,
): Promise<Omit<Adoption, "stripe_subscription_id">> {
  const { db } = payments;
  const { stripeCustomerId } = subscription;
  const [customer] = await db.select().from(customers).where(eq(customers.stripeCustomerId, stripeCustomerId));
  const known = await idsWhere(
    db,
    stripeSubscriptions.subscriptionId,
    eq(stripeSubscriptions.stripeSubscriptionId, subscription.id),
  );
  const result = (outcome: Adoption["outcome"], detail: string | null = null) => ({
    outcome,
    customer: customer?.externalId ?? null,
    detail,
  });
  if (known.length > 0) return result("known");
  if (!customer) return result("refused", `No customer has the stripe_customer_id ${stripeCustomerId}.`);

  try {
    await planVersionFor(db, itemOf(subscription).price);
    if (!dryRun) await syncSubscription(payments, subscription.id, customer.id);
    return result(dryRun ? "adoptable" : "adopted");
  } catch (error) {
    if (isOutage(error)) throw error;
    return result("refused", error instanceof Refusal ? error.message : describeError(error));
  }
}
