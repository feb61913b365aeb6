import { Refusal } from "@moneyspine/contract";
import { grandfatheredProducts, products, productVersions, stripeEvents, stripePrices } from "@moneyspine/db";
import { and, desc, eq, getTableColumns, isNull, like, type SQL } from "drizzle-orm";
import { findProduct } from "../../orders/catalog/product.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { clearNotices } from "../../platform/notices/notice.ts";
import type { ListedPrice } from "../../stripe/prices.ts";

/** Known prices with their plans, at each plan's current version. */
export function readPrices(db: Queries, where?: SQL) {
  return db
    .select({
      ...getTableColumns(stripePrices),
      sku: products.sku,
      planVersionId: productVersions.id,
      terms: productVersions.kindTerms,
    })
    .from(stripePrices)
    .leftJoin(products, eq(products.id, stripePrices.planId))
    .leftJoin(
      productVersions,
      and(eq(productVersions.productId, products.id), eq(productVersions.version, products.currentVersion)),
    )
    .where(where)
    .orderBy(desc(stripePrices.id));
}

type Known = Pick<ListedPrice, "currency" | "cadence" | "amountMinor"> & { planVersionId: string | null; rank: number };

/** The highest plan for which the amount covers every listed price in the same currency and interval. */
function coveredPlan({ currency, cadence, amountMinor }: ListedPrice, known: readonly Known[]): string | undefined {
  const comparable = known.filter(
    (price) => price.planVersionId !== null && price.currency === currency && price.cadence === cadence,
  );
  const covers = (price: Known) =>
    amountMinor !== null && price.amountMinor !== null && amountMinor >= price.amountMinor;
  const covered = comparable.filter((price) =>
    comparable.every((other) => other.planVersionId !== price.planVersionId || covers(other)),
  );
  return covered.toSorted((left, right) => right.rank - left.rank)[0]?.planVersionId ?? undefined;
}

/** The plan version that a price buys. An unmapped one throws, so that its event waits instead of granting a guess. */
export async function planVersionFor(db: Queries, price: ListedPrice): Promise<string> {
  const [listed] = await readPrices(db, eq(stripePrices.id, price.id));
  if (listed?.planVersionId) return listed.planVersionId;

  const marked = await idsWhere(
    db,
    grandfatheredProducts.stripeProductId,
    eq(grandfatheredProducts.stripeProductId, price.stripeProductId),
  );
  const known = marked.length > 0 ? await readPrices(db, eq(stripePrices.currency, price.currency)) : [];
  const covered = coveredPlan(
    price,
    known.map((row) => ({ ...row, rank: row.terms?.plan?.rank ?? 0 })),
  );
  if (!covered) throw new Refusal("unmapped_price", `${unmappedMark}: ${price.id} of ${price.stripeProductId}`);
  return covered;
}

const unmappedMark = "No plan is mapped to this Stripe price";

/** Makes the events that waited for a mapping due at once, with fresh attempts. */
export async function wakeUnmappedEvents(tx: Tx): Promise<void> {
  const waiting = and(isNull(stripeEvents.processedAt), like(stripeEvents.lastError, `%${unmappedMark}%`));
  const woken = await tx
    .update(stripeEvents)
    .set({ attempts: 0, deadLetteredAt: null, nextAttemptAt: tx.now })
    .where(waiting)
    .returning({ id: stripeEvents.stripeEventId });
  for (const { id } of woken) await clearNotices(tx, ["event_dead_lettered"], id);
}

/** Saves a price. Without a SKU it keeps the plan that it has. */
export async function savePrice(tx: Tx, price: ListedPrice, sku: string | undefined, field: string): Promise<void> {
  const plan = sku === undefined ? undefined : await findProduct(tx, sku);
  if (sku !== undefined && plan?.kind !== "plan")
    throw Refusal.ofField("unknown_product", field, `${sku} is no plan in the catalogue`);
  const set = { ...price, planId: plan?.id };
  await tx.insert(stripePrices).values(set).onConflictDoUpdate({ target: stripePrices.id, set });
}
