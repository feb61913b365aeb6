import { Refusal } from "@moneyspine/contract";
import { orderLines, orders, productVersions } from "@moneyspine/db";
import { and, eq, inArray, ne } from "drizzle-orm";
import type { Settings } from "../../platform/config/settings.ts";
import { NeedsRefresh, type Tx } from "../../platform/database/transaction.ts";
import { clearNotices, raiseNotice } from "../../platform/notices/notice.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { planLineTerms } from "./grant.ts";
import { expireSubscribePages, openSubscribePages } from "./pages.ts";
import { isLive, readSubscriptions, type Plan } from "./subscription.ts";

interface Adding {
  /** The subscription that is being added to, which needs room only if it has lapsed. */
  subscriptionId?: string | undefined;
  orderId?: string;
}

/** The plan of each subscription that a customer has or has ordered. */
type Taken = ReadonlyMap<string, string | null>;

async function readTaken(tx: Tx, customerId: string, adding: Adding): Promise<Taken> {
  const live = (await readSubscriptions(tx, customerId, tx.now)).filter(isLive);
  const ordered = await tx
    .select({ orderId: orders.id, terms: orderLines.kindTerms, productId: productVersions.productId })
    .from(orders)
    .innerJoin(orderLines, and(eq(orderLines.orderId, orders.id), eq(orderLines.kind, "plan")))
    .innerJoin(productVersions, eq(productVersions.id, orderLines.productVersionId))
    .where(
      and(
        eq(orders.customerId, customerId),
        inArray(orders.state, ["pending", "processing"]),
        ne(orders.id, adding.orderId ?? ""),
      ),
    );

  return new Map([
    ...ordered.map(
      ({ orderId, terms, productId }) => [planLineTerms.parse(terms).subscription ?? orderId, productId] as const,
    ),
    ...live.map(({ view, plan: own }) => [view.id, own.productId] as const),
  ]);
}

function hasRoom(settings: Settings, taken: Taken, plan: Plan, { subscriptionId = "" }: Adding): boolean {
  const current = taken.get(subscriptionId);
  const others = [...taken].filter(([id]) => id !== subscriptionId);
  const samePlan = others.filter(([, productId]) => productId === plan.productId);
  return (
    (current !== undefined || others.length < settings.MAX_SUBSCRIPTIONS) &&
    (current === plan.productId || samePlan.length < plan.max_per_customer)
  );
}

const tooMany = () =>
  new Refusal(
    "too_many_subscriptions",
    "The customer has, or has ordered, as many subscriptions as are allowed. Name one in the line's `subscription` to extend or change it.",
  );

/**
 * Refuses one more live subscription beyond the limits. Open orders count, so the customer's lock is enough to stop two
 * purchases at once.
 */
export async function assertRoomForSubscription(
  settings: Settings,
  tx: Tx,
  customerId: string,
  plan: Plan,
  adding: Adding,
): Promise<void> {
  if (!hasRoom(settings, await readTaken(tx, customerId, adding), plan, adding)) throw tooMany();
}

/** The same for a new order. An open Subscribe page that would take its room is the older choice, and is expired first. */
export async function makeRoomForSubscription(
  runtime: Runtime,
  tx: Tx,
  customerId: string,
  plan: Plan,
  adding: Adding,
): Promise<void> {
  const taken = await readTaken(tx, customerId, adding);
  if (!hasRoom(runtime.settings, taken, plan, adding)) throw tooMany();
  const pages = (await openSubscribePages(tx, customerId)).map(({ id, productId }) => [id, productId] as const);
  if (hasRoom(runtime.settings, new Map([...taken, ...pages]), plan, adding)) return;
  throw new NeedsRefresh(async () => {
    if (!(await expireSubscribePages(runtime, customerId))) throw tooMany();
  });
}

/** Stripe starts a subscription without asking us, so one too many can only be reported. The customer is locked. */
export async function flagDuplicates(settings: Settings, tx: Tx, customerId: string): Promise<void> {
  const live = (await readSubscriptions(tx, customerId, tx.now)).filter(isLive);
  const [billed, second] = live.filter(({ view }) => view.billing === "stripe");
  const others = new Map(live.filter((one) => one !== billed).map(({ view, plan }) => [view.id, plan.productId]));
  if (!billed || (!second && hasRoom(settings, others, billed.plan, {})))
    return clearNotices(tx, ["duplicate_subscription"], customerId);
  const names = live.map(({ view }) => view.stripe_subscription_id ?? `the prepaid ${view.id}`).join(" and ");
  const message = `${customerId} pays for ${names}. Cancel and refund the one that is not wanted.`;
  return raiseNotice(tx, "duplicate_subscription", customerId, message);
}
