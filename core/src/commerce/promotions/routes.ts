import * as api from "@moneyspine/contract/api";
import { promotions } from "@moneyspine/db";
import { and, eq } from "drizzle-orm";
import { byId, matches, olderThan, toPage } from "../../platform/database/paging.ts";
import { one } from "../../platform/database/pool.ts";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import type { Store } from "../../platform/store.ts";
import { readPromotions, savePromotion } from "./promotion.ts";

export const promotionRoutes = ({ db }: Store): Route[] => [
  atomicRoute(api.savePromotion, async (tx, { params, body, caller }) =>
    one(await readPromotions(tx, eq(promotions.id, await savePromotion(tx, params.external_id, body, caller)), 1)),
  ),
  route(api.listPromotions, async ({ query }) => {
    const where = and(olderThan(promotions.id, query.cursor), matches(promotions.externalId, query.external_id));
    return toPage(await readPromotions(db, where, query.limit + 1), query.limit, byId);
  }),
];
