import type Stripe from "stripe";
import { ApiError, invalid } from "../api/errors.ts";
import { changedMetadata } from "../api/params.ts";
import { emit, snapshot } from "../events/emit.ts";
import { usableRates } from "../tax-rates/assign.ts";
import { follow, get, type World } from "../world/world.ts";
import { creditFrom, debitFrom } from "./billables.ts";
import { cancelOnRequest } from "./cancel.ts";
import { changeItem, itemChange } from "./change-item.ts";
import { collect } from "./collect.ts";
import { cancellationDetails } from "./create.ts";
import { invoicePending } from "./invoice.ts";
import type { UpdateParams } from "./params.ts";
import { detailsOf, fullPeriodEnd, itemOf, planPeriodEnd } from "./period.ts";

/** The change stands even if the invoice for it is not paid, except under `error_if_incomplete`. */
export function updateSubscription(world: World, params: UpdateParams, id: string): Stripe.Subscription {
  const subscription = get(world, "subscription", id);
  assertAllowed(world, subscription, params);
  if (params.payment_behavior === "error_if_incomplete") assertPayable(world, params, subscription);
  const change = itemChange(world, subscription, params.items);
  const rateIds = params.items?.[0]?.tax_rates;
  const taxRates = rateIds === undefined ? undefined : usableRates(world, rateIds || [], "items[0][tax_rates]");
  const metadata = changedMetadata(subscription.metadata, params.metadata);
  const prorates = params.proration_behavior !== "none" && subscription.status !== "trialing";

  const changes = snapshot(subscription);
  subscription.metadata = metadata;
  if (taxRates) itemOf(subscription).tax_rates = taxRates;
  planCancellation(world, subscription, params);
  if (change) changeItem(world, subscription, change, prorates);
  else if (subscription.status !== "canceled") movePeriodEnd(world, subscription, prorates);

  const invoicesNow = change?.restarts || params.proration_behavior === "always_invoice";
  const invoice =
    invoicesNow && detailsOf(world, subscription).pending.length > 0
      ? invoicePending(world, subscription, { auto_advance: true, billing_reason: "subscription_update" })
      : undefined;
  const previous = changes();
  if (previous) emit(world, "customer.subscription.updated", subscription, previous);
  if (invoice) collect(world, subscription, invoice);
  return subscription;
}

/** Tries the change on a copy of the world, because one that cannot be paid for leaves nothing behind. */
function assertPayable(world: World, params: UpdateParams, subscription: Stripe.Subscription): void {
  const copy = { ...world, state: structuredClone(world.state) };
  const changed = updateSubscription(copy, { ...params, payment_behavior: "allow_incomplete" }, subscription.id);
  if (
    changed.latest_invoice === subscription.latest_invoice ||
    follow(copy, "invoice", changed.latest_invoice)?.status !== "open"
  )
    return;
  throw new ApiError(402, "The payment for this change did not succeed.", {
    type: "card_error",
    code: "card_declined",
  });
}

/** What someone does to a subscription in the Dashboard. */
export interface DashboardChange {
  /** The prorations wait for the next invoice, unless the interval changes. */
  priceId?: string;
  /** Unix seconds. Null withdraws a scheduled cancellation. */
  cancelAt?: number | null;
  cancelNow?: boolean;
}

export function changeFromDashboard(world: World, id: string, change: DashboardChange): Stripe.Subscription {
  const { priceId, cancelAt, cancelNow } = change;
  const subscription = get(world, "subscription", id);
  const { id: itemId, quantity } = itemOf(subscription);
  const params: UpdateParams = {
    ...(priceId && { items: [{ id: itemId, price: priceId, quantity }] }),
    ...(cancelAt !== undefined && { cancel_at: cancelAt ?? "" }),
  };
  updateSubscription(world, params, id);
  return cancelNow ? cancelOnRequest(world, id) : subscription;
}

function assertAllowed(world: World, subscription: Stripe.Subscription, params: UpdateParams): void {
  if (subscription.status === "canceled" && Object.keys(params).some((name) => name !== "metadata")) {
    throw invalid("A canceled subscription can only update its cancellation_details and metadata.");
  }
  if (params.cancel_at !== undefined && params.cancel_at_period_end !== undefined) {
    throw invalid(
      "You may only specify one of cancel_at and cancel_at_period_end.",
      "cancel_at",
      "parameters_exclusive",
    );
  }
  if (typeof params.cancel_at === "number" && params.cancel_at <= world.now) {
    throw invalid("cancel_at must be in the future.", "cancel_at");
  }
}

/** `cancel_at_period_end: false` undoes only itself, and not a date that was set with `cancel_at`. */
function planCancellation(world: World, subscription: Stripe.Subscription, params: UpdateParams): void {
  const { cancel_at: date, cancel_at_period_end: atPeriodEnd = subscription.cancel_at_period_end } = params;
  if (date === undefined && atPeriodEnd === subscription.cancel_at_period_end) return;
  const cancels = date === undefined ? atPeriodEnd : date !== "";
  subscription.cancel_at_period_end = date === undefined && atPeriodEnd;
  subscription.cancel_at = cancels ? (typeof date === "number" ? date : fullPeriodEnd(subscription)) : null;
  subscription.canceled_at = cancels ? world.now : null;
  subscription.cancellation_details = cancellationDetails(cancels ? "cancellation_requested" : null);
}

/** A cancellation inside the period shortens it, and withdrawing one restores it. */
function movePeriodEnd(world: World, subscription: Stripe.Subscription, prorates: boolean): void {
  const item = itemOf(subscription);
  const before = item.current_period_end;
  planPeriodEnd(world, subscription);
  if (!prorates) return;
  if (item.current_period_end < before) creditFrom(world, subscription, item.current_period_end);
  if (item.current_period_end > before) {
    debitFrom(world, subscription, Math.max(before, detailsOf(world, subscription).billed.until));
  }
}
