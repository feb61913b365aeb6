import type { subscriptionStates } from "@moneyspine/contract";
import type Stripe from "stripe";
import { fromUnixSeconds } from "../platform/clock.ts";
import { call, nullIfMissing, pages } from "./call.ts";
import { stripeId } from "./fields.ts";
import { claimedRow } from "./metadata.ts";
import { toListedPrice, type ListedPrice } from "./prices.ts";
import type { Runtime } from "./runtime.ts";
import { treatmentOfOwn } from "./taxes.ts";

export interface SubscriptionSnapshot {
  id: string;
  stripeCustomerId: string;
  state: (typeof subscriptionStates)[number];
  items: {
    id: string;
    price: ListedPrice;
    periodEndsAt: Date;
    ownTaxRate: { id: string; country: string | null } | undefined;
  }[];
  /** Stripe Tax works out its tax, and Stripe then refuses a rate of ours. */
  hasAutomaticTax: boolean;
  cancelAt: Date | null;
  cancelsAtPeriodEnd: boolean;
  /** The billing session of ours that its metadata names. */
  claimedSessionId: string | null;
}

/** A status that is not listed gives no access. */
const stateOf: Partial<Record<string, SubscriptionSnapshot["state"]>> = {
  incomplete: "incomplete",
  trialing: "trialing",
  active: "active",
  past_due: "past_due",
  canceled: "ended",
  incomplete_expired: "ended",
};

function toSubscriptionSnapshot(runtime: Runtime, subscription: Stripe.Subscription): SubscriptionSnapshot {
  return {
    id: subscription.id,
    stripeCustomerId: stripeId(subscription.customer) ?? "",
    state: stateOf[subscription.status] ?? "paused",
    items: subscription.items.data.map((item) => ({
      id: item.id,
      price: toListedPrice(item.price),
      periodEndsAt: fromUnixSeconds(item.current_period_end),
      ownTaxRate: item.tax_rates?.find(treatmentOfOwn),
    })),
    hasAutomaticTax: subscription.automatic_tax.enabled,
    cancelAt: subscription.cancel_at === null ? null : fromUnixSeconds(subscription.cancel_at),
    cancelsAtPeriodEnd: subscription.cancel_at_period_end,
    claimedSessionId: claimedRow(runtime, subscription, "session"),
  };
}

export async function readSubscription(runtime: Runtime, id: string): Promise<SubscriptionSnapshot> {
  return toSubscriptionSnapshot(runtime, await call(runtime, (sdk) => sdk.v1.subscriptions.retrieve(id)));
}

export const findSubscription = (runtime: Runtime, id: string) => readSubscription(runtime, id).catch(nullIfMissing);

/** Every subscription that has not been cancelled. */
export async function* runningSubscriptions(runtime: Runtime): AsyncGenerator<SubscriptionSnapshot> {
  for await (const page of pages(runtime, (sdk, paging) => sdk.v1.subscriptions.list(paging)))
    yield* page.map((subscription) => toSubscriptionSnapshot(runtime, subscription));
}

/** Bills the difference at once, and changes nothing if that payment fails. A null `taxRate` removes the item's. */
export async function setSubscriptionPrice(
  runtime: Runtime,
  id: string,
  { taxRate, ...item }: { id: string; price: string; taxRate: string | null | undefined },
): Promise<void> {
  await call(runtime, (sdk) =>
    sdk.v1.subscriptions.update(id, {
      items: [{ ...item, ...(taxRate !== undefined && { tax_rates: taxRate === null ? "" : [taxRate] }) }],
      proration_behavior: "always_invoice",
      payment_behavior: "error_if_incomplete",
    }),
  );
}

export async function setSubscriptionEnd(
  runtime: Runtime,
  { id, cancelsAtPeriodEnd }: SubscriptionSnapshot,
  when: "now" | "period_end" | "never",
): Promise<void> {
  const change =
    when === "never" && !cancelsAtPeriodEnd
      ? { cancel_at: "" as const }
      : { cancel_at_period_end: when === "period_end" };
  await call(runtime, (sdk) =>
    when === "now" ? sdk.v1.subscriptions.cancel(id) : sdk.v1.subscriptions.update(id, change),
  );
}

export async function createPortalLink(runtime: Runtime, customer: string, returnUrl: string): Promise<string> {
  return (await call(runtime, (sdk) => sdk.v1.billingPortal.sessions.create({ customer, return_url: returnUrl }))).url;
}
