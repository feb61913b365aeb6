import { Refusal, type TokenHolder } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { planTerms, type PlanTerms } from "@moneyspine/contract/api";
import {
  addOnGrants,
  autoRenewals,
  customers,
  planGrants,
  products,
  productVersions,
  renewalConsents,
  stripeSubscriptions,
  subscriptions,
} from "@moneyspine/db";
import { and, eq, exists, getTableColumns, gt, sql } from "drizzle-orm";
import { z } from "zod";
import { customerOf } from "../../platform/auth/buyer-tokens.ts";
import { addSeconds, daySeconds } from "../../platform/clock.ts";
import type { Customer } from "../../platform/customers/customer.ts";
import { matches } from "../../platform/database/paging.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { layOut, stretchAt, type Grant, type Stretch } from "./timeline.ts";

export interface Plan extends PlanTerms {
  productId: string;
  versionId: string;
  sku: string;
  name: string;
}

type View = z.output<typeof api.Subscription>;

/** A subscription as it stands at one moment. */
export interface CurrentSubscription {
  view: View;
  plan: Plan;
  /** Empty for one that Stripe bills. */
  timeline: Stretch[];
  addOns: { sku: string; versionId: string; quantity: number }[];
  changesAt: Date | null;
}

/** Stripe charges a renewal about an hour after the period ends, and we may hear of it later still. */
const renewalMarginSeconds = daySeconds;

export async function readPlan(db: Queries, versionId: string): Promise<Plan> {
  const { terms, ...product } = one(
    await db
      .select({
        productId: products.id,
        sku: products.sku,
        name: productVersions.name,
        terms: productVersions.kindTerms,
      })
      .from(productVersions)
      .innerJoin(products, eq(products.id, productVersions.productId))
      .where(eq(productVersions.id, versionId)),
  );
  return { ...planTerms.parse(terms.plan), ...product, versionId };
}

export const grantsOf = (db: Queries, subscriptionId: string): Promise<Grant[]> =>
  db
    .select({
      ...getTableColumns(planGrants),
      rank: sql<number>`(${productVersions.kindTerms} #>> '{plan,rank}')::integer`,
      boughtWithAddOns: sql<boolean>`${exists(db.select().from(addOnGrants).where(eq(addOnGrants.orderId, planGrants.sourceId)))}`,
    })
    .from(planGrants)
    .innerJoin(productVersions, eq(productVersions.id, planGrants.planVersionId))
    .where(eq(planGrants.subscriptionId, subscriptionId))
    .orderBy(planGrants.sequence);

/** A customer's subscriptions, oldest first. A prepaid one whose every grant was taken back is left out. */
export async function readSubscriptions(db: Queries, customerId: string, now: Date): Promise<CurrentSubscription[]> {
  const rows = await db
    .select({ id: subscriptions.id, billed: stripeSubscriptions, renewal: renewalConsents.method })
    .from(subscriptions)
    .leftJoin(stripeSubscriptions, eq(stripeSubscriptions.subscriptionId, subscriptions.id))
    .leftJoin(autoRenewals, eq(autoRenewals.subscriptionId, subscriptions.id))
    .leftJoin(renewalConsents, eq(renewalConsents.id, autoRenewals.consentId))
    .where(eq(subscriptions.customerId, customerId))
    .orderBy(subscriptions.id);

  const current: (CurrentSubscription | undefined)[] = [];
  for (const { id, billed, renewal } of rows)
    current.push(billed ? await readBilled(db, billed, now) : await readPrepaid(db, id, renewal, now));
  return current.filter((subscription) => subscription !== undefined);
}

export const isLive = ({ view }: CurrentSubscription) => view.access_until !== null;

async function readPrepaid(
  db: Queries,
  id: string,
  renewal: View["auto_renewal"],
  now: Date,
): Promise<CurrentSubscription | undefined> {
  const timeline = layOut(await grantsOf(db, id));
  const [current, last] = [stretchAt(timeline, now), timeline.at(-1)];
  if (!current || !last) return undefined;
  const plan = await readPlan(db, current.planVersionId);
  const endsAt = new Date(last.end);
  const graceEndsAt = addSeconds(endsAt, (await readPlan(db, last.planVersionId)).grace_days * daySeconds);

  const addOns = await db
    .select({
      sku: products.sku,
      versionId: productVersions.id,
      quantity: addOnGrants.quantity,
      terms: productVersions.kindTerms,
    })
    .from(addOnGrants)
    .innerJoin(productVersions, eq(productVersions.id, addOnGrants.productVersionId))
    .innerJoin(products, eq(products.id, productVersions.productId))
    .where(and(eq(addOnGrants.planGrantId, current.grant.id), gt(addOnGrants.quantity, 0)));
  const limits = new Map(Object.entries(plan.limits));
  for (const { quantity, terms } of addOns) {
    for (const [name, each] of Object.entries(terms.add_on?.limits ?? {})) {
      const limit = limits.get(name);
      if (limit !== null) limits.set(name, (limit ?? 0) + each * quantity);
    }
  }

  const running = current.grant.mode === "trial" ? "trialing" : "active";
  const state = now < endsAt ? running : now < graceEndsAt ? "past_due" : "ended";
  const view = {
    id,
    billing: "prepaid",
    state,
    plan: plan.sku,
    tier: plan.tier,
    limits: Object.fromEntries(limits),
    ends_at: endsAt,
  } as const;
  return {
    view: {
      ...view,
      access_until: now < graceEndsAt ? graceEndsAt : null,
      cancel_at: null,
      auto_renewal: renewal,
      stripe_subscription_id: null,
    },
    plan,
    timeline,
    addOns,
    changesAt: [new Date(current.end), graceEndsAt].find((time) => time > now) ?? null,
  };
}

async function readBilled(
  db: Queries,
  billed: typeof stripeSubscriptions.$inferSelect,
  now: Date,
): Promise<CurrentSubscription> {
  const { state, periodEndsAt, cancelAt, unpaidSince } = billed;
  const plan = await readPlan(db, billed.planVersionId);
  const graceSeconds = plan.grace_days * daySeconds;
  const paidUntil =
    state === "past_due"
      ? addSeconds(unpaidSince ?? periodEndsAt, graceSeconds)
      : addSeconds(periodEndsAt, Math.max(graceSeconds, renewalMarginSeconds));
  const until = cancelAt && cancelAt < paidUntil ? cancelAt : paidUntil;
  const accessUntil = ["trialing", "active", "past_due"].includes(state) && until > now ? until : null;

  const view = {
    id: billed.subscriptionId,
    billing: "stripe",
    state,
    plan: plan.sku,
    tier: plan.tier,
    limits: plan.limits,
    ends_at: periodEndsAt,
  } as const;
  return {
    view: {
      ...view,
      access_until: accessUntil,
      cancel_at: cancelAt,
      auto_renewal: null,
      stripe_subscription_id: billed.stripeSubscriptionId,
    },
    plan,
    timeline: [],
    addOns: [],
    changesAt: accessUntil,
  };
}

/** The customer of a subscription. One that is not the token's holder's is reported as missing. */
export async function subscriber(db: Queries, subscriptionId: string, holder?: TokenHolder): Promise<Customer> {
  const [row] = await db
    .select({ customer: customers })
    .from(subscriptions)
    .innerJoin(customers, eq(customers.id, subscriptions.customerId))
    .where(and(eq(subscriptions.id, subscriptionId), matches(customers.externalId, holder && customerOf(holder))));
  if (!row) throw new Refusal("not_found", `There is no subscription ${subscriptionId}.`);
  return row.customer;
}
