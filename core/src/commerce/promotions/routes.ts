import * as api from "@moneyspine/contract/api";
import { promotions } from "@moneyspine/db";
import { and, eq } from "drizzle-orm";
import type { RequireSeller } from "../../orders/catalog/product.ts";
import { byId, matches, olderThan, toPage } from "../../platform/database/paging.ts";
import { one } from "../../platform/database/pool.ts";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import type { Store } from "../../platform/store.ts";
import { readPromotions, savePromotion } from "./promotion.ts";

export const promotionRoutes = ({ db }: Store, requireSeller: RequireSeller): Route[] => [
  atomicRoute(api.savePromotion, async (tx, { params, body, caller }) => {
    const sellerId = body.seller === undefined ? null : (await requireSeller(tx, body.seller, "seller")).id;
    const id = await savePromotion(tx, params.external_id, { ...body, sellerId }, caller);
    return one(await readPromotions(tx, eq(promotions.id, id), 1));
  }),
  route(api.listPromotions, async ({ query }) => {
    const where = and(olderThan(promotions.id, query.cursor), matches(promotions.externalId, query.external_id));
    return toPage(await readPromotions(db, where, query.limit + 1), query.limit, byId);
  }),
];
