import * as api from "@moneyspine/contract/api";
import { grandfatheredProducts, stripePrices } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import { audit } from "../../platform/audit/record.ts";
import { byId, olderThan, toPage } from "../../platform/database/paging.ts";
import { passRefusalOn } from "../../platform/failures.ts";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import { readPrice, type ListedPrice } from "../../stripe/prices.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { readPrices, savePrice, wakeUnmappedEvents } from "./price.ts";

const priceView = (price: ListedPrice & { sku: string | null }) => ({
  id: price.id,
  stripe_product_id: price.stripeProductId,
  currency: price.currency,
  amount_minor: price.amountMinor,
  cadence: price.cadence,
  plan: price.sku,
});

export function priceRoutes(runtime: Runtime): Route[] {
  const { db, transact } = runtime;
  return [
    route(api.mapStripePrice, async ({ params, body, caller }) => {
      const price = await readPrice(runtime, params.id).catch(passRefusalOn);
      await transact(async (tx) => {
        await savePrice(tx, price, body.plan, "plan");
        await wakeUnmappedEvents(tx);
        await audit(tx, { actor: caller, action: "stripe_price.saved", subjectId: price.id });
      });
      return priceView({ ...price, sku: body.plan });
    }),
    route(api.listStripePrices, async ({ query }) =>
      toPage(
        (await readPrices(db, olderThan(stripePrices.id, query.cursor)).limit(query.limit + 1)).map(priceView),
        query.limit,
        byId,
      ),
    ),
    atomicRoute(api.markStripeProduct, async (tx, { params, body, caller }) => {
      if (body.grandfathered)
        await tx.insert(grandfatheredProducts).values({ stripeProductId: params.id }).onConflictDoNothing();
      else await tx.delete(grandfatheredProducts).where(eq(grandfatheredProducts.stripeProductId, params.id));
      await wakeUnmappedEvents(tx);
      await audit(tx, { actor: caller, action: "stripe_price.saved", subjectId: params.id });
      return body;
    }),
  ];
}
