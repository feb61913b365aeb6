import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { recurrenceOf, toPlan } from "../prices/recurring.ts";
import { get, type World } from "../world/world.ts";
import { billPeriod, creditFrom, debitFrom } from "./billables.ts";
import type { UpdateParams } from "./params.ts";
import { itemOf, planPeriodEnd } from "./period.ts";

interface ItemChange {
  price: Stripe.Price;
  quantity: number;
  /** A new interval, or a move from free to paid, starts a new period that is invoiced at once. */
  restarts: boolean;
}

/** What the parameters would make of the item, if they change it. */
export function itemChange(
  world: World,
  subscription: Stripe.Subscription,
  items: UpdateParams["items"] = [],
): ItemChange | undefined {
  const [wanted, ...others] = items;
  if (!wanted) return undefined;
  const item = itemOf(subscription);
  if (!wanted.id || others.length > 0) {
    throw invalid("An item with no id would be added to the subscription, and the simulator models only one.", "items");
  }
  if (wanted.id !== item.id) throw invalid(`${subscription.id} has no item ${wanted.id}.`, "items[0][id]");
  const price = wanted.price ? get(world, "price", wanted.price, "items[0][price]") : item.price;
  if (price.currency !== subscription.currency) {
    throw invalid(
      `The price is in ${price.currency}, and the subscription in ${subscription.currency}.`,
      "items[0][price]",
    );
  }
  const quantity = wanted.quantity ?? (price.id === item.price.id ? Number(item.quantity) : 1);
  if (price.id === item.price.id && quantity === item.quantity) return undefined;

  const [before, after] = [recurrenceOf(item.price), recurrenceOf(price)];
  const isNewInterval = before.interval !== after.interval || before.interval_count !== after.interval_count;
  const becomesPaid = item.price.unit_amount === 0 && price.unit_amount !== 0;
  return { price, quantity, restarts: subscription.status !== "trialing" && (isNewInterval || becomesPaid) };
}

export function changeItem(
  world: World,
  subscription: Stripe.Subscription,
  change: ItemChange,
  prorates: boolean,
): void {
  const { price, quantity, restarts } = change;
  const item = itemOf(subscription);
  if (prorates) creditFrom(world, subscription, world.now);
  Object.assign(item, { price, plan: toPlan(price), quantity });
  if (restarts) subscription.billing_cycle_anchor = item.current_period_start = world.now;
  planPeriodEnd(world, subscription);
  if (restarts) billPeriod(world, subscription);
  else if (prorates) debitFrom(world, subscription, world.now);
}
