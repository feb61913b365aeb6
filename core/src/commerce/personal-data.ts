import {
  autoRenewals,
  billingSessions,
  carts,
  codeGuesses,
  referralCodes,
  renewalConsents,
  savedCards,
  stripeCustomerRequests,
  stripeSubscriptions,
} from "@moneyspine/db";
import { and, eq, inArray, isNotNull, isNull, lt, ne, sql } from "drizzle-orm";
import { idsWhere } from "../platform/database/paging.ts";
import type { Queries } from "../platform/database/pool.ts";
import type { RetentionRule } from "../platform/database/retention.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { cartView } from "./carts/cart.ts";
import { savedCardOf } from "./renewals/provider.ts";

const subscriptionsOf = (customerId: string) => sql`(SELECT id FROM subscriptions WHERE customer_id = ${customerId})`;

export const commerceIdsOfCustomer = (customerId: string) => [
  sql`SELECT ARRAY[id] FROM subscriptions WHERE customer_id = ${customerId}`,
  sql`SELECT ARRAY[id, stripe_session_id] FROM billing_sessions WHERE customer_id = ${customerId}`,
  sql`SELECT ARRAY[stripe_customer_id, payment_method_id] FROM saved_cards WHERE customer_id = ${customerId}`,
  sql`SELECT ARRAY[stripe_subscription_id, stripe_customer_id] FROM stripe_subscriptions WHERE subscription_id IN ${subscriptionsOf(customerId)}`,
];

export async function exportChoices(db: Queries, customerId: string) {
  const { subscriptionId, text, buyerCountry, acceptedAt } = renewalConsents;
  return {
    renewal_consents: await db
      .select({ subscription_id: subscriptionId, text, country: buyerCountry, accepted_at: acceptedAt })
      .from(renewalConsents)
      .where(inArray(subscriptionId, subscriptionsOf(customerId))),
    saved_card: (await savedCardOf(db, customerId))?.paymentMethodId ?? null,
    carts: (await db.select().from(carts).where(eq(carts.customerId, customerId))).map((cart) => ({
      ...cartView(cart),
      selection: cart.selection,
      consent_text: cart.consentText,
    })),
  };
}

export async function exportReferralCode(db: Queries, customerId: string): Promise<string | null> {
  const [referral] = await db.select().from(referralCodes).where(eq(referralCodes.customerId, customerId));
  return referral?.code ?? null;
}

export function liveBillingSubscriptions(db: Queries, customerId: string): Promise<string[]> {
  const { subscriptionId, state } = stripeSubscriptions;
  return idsWhere(db, subscriptionId, and(inArray(subscriptionId, subscriptionsOf(customerId)), ne(state, "ended")));
}

export const openBillingSessions = (db: Queries, customerId: string) =>
  idsWhere(db, billingSessions.id, and(eq(billingSessions.customerId, customerId), isNotNull(billingSessions.checkAt)));

/** Also stops whatever would buy in their name: an open cart, or a renewal. */
export async function eraseChoices(tx: Tx, customerId: string): Promise<void> {
  await tx
    .update(carts)
    .set({ state: "discarded" })
    .where(and(eq(carts.customerId, customerId), eq(carts.state, "open")));
  await tx
    .update(carts)
    .set({ selection: sql`${carts.selection} - 'buyer'` })
    .where(eq(carts.customerId, customerId));
  await tx.update(billingSessions).set({ request: {} }).where(eq(billingSessions.customerId, customerId));
  await tx
    .update(autoRenewals)
    .set({ consentId: null, dueAt: null })
    .where(inArray(autoRenewals.subscriptionId, subscriptionsOf(customerId)));
}

export async function eraseCardAndCodes(tx: Tx, customerId: string): Promise<void> {
  for (const table of [savedCards, stripeCustomerRequests, referralCodes, codeGuesses])
    await tx.delete(table).where(eq(table.customerId, customerId));
}

export const commerceRetention: RetentionRule[] = [
  {
    table: carts,
    days: 30,
    isOlder: (cutoff) => and(lt(carts.expiresAt, cutoff), isNull(carts.orderId), isNull(carts.consentText)),
  },
  { table: codeGuesses, days: 1, isOlder: (cutoff) => lt(codeGuesses.since, cutoff) },
];
