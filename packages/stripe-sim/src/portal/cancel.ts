import { missing } from "../api/errors.ts";
import { updateSubscription } from "../subscriptions/update.ts";
import { find, get, type World } from "../world/world.ts";

/** In flexible billing mode the portal sets `cancel_at` to the period's end, and leaves `cancel_at_period_end` false. */
export function cancelInPortal(world: World, sessionId: string, subscriptionId: string): void {
  const { customer } = get(world, "billing_portal.session", sessionId);
  const subscription = find(world, "subscription", subscriptionId);
  if (subscription?.customer !== customer) throw missing("subscription", subscriptionId);
  // A second click, or a tab that was left open.
  if (subscription.canceled_at !== null) return;
  updateSubscription(world, { cancel_at: "max_period_end" }, subscription.id);
}
