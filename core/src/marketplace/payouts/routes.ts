import * as api from "@moneyspine/contract/api";
import { sellerEarnings, transfers } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { and, desc, eq } from "drizzle-orm";
import type { Payments } from "../../payments/context.ts";
import { byId, olderThan, toPage } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import { loadSellerBalance, releaseOrder } from "../earnings/accrue.ts";
import { sellerBalances } from "../earnings/earning.ts";
import { requireSeller, sellerAt } from "../sellers/seller.ts";
import { transferView } from "../transfers/book.ts";
import { runPayouts } from "./run.ts";

export function payoutRoutes(payments: Payments): Route[] {
  const { db } = payments;
  const idOf = async (on: Queries, externalId: string | undefined) =>
    externalId === undefined ? undefined : (await requireSeller(on, externalId, "seller")).id;

  return [
    route(api.runPayouts, async ({ body }) => ({
      dry_run: body.dry_run,
      results: await runPayouts(payments, { sellerId: await idOf(db, body.seller), dryRun: body.dry_run }),
    })),
    atomicRoute(api.releaseOrder, async (tx, { params, body, caller }) => ({
      released: await releaseOrder(tx, params.id, await idOf(tx, body.seller), caller),
    })),
    atomicRoute(api.loadSellerBalance, async (tx, { params, body, caller }) => {
      const { id } = await sellerAt(tx, params);
      await loadSellerBalance(tx, id, money(body.amount_minor, body.currency), caller);
      return { data: await sellerBalances(tx, id, tx.now) };
    }),
    route(api.listTransfers, async ({ params, query }) => {
      const seller = await sellerAt(db, params);
      const rows = await db
        .select({ transfer: transfers, orderId: sellerEarnings.orderId })
        .from(transfers)
        .innerJoin(sellerEarnings, eq(sellerEarnings.id, transfers.earningId))
        .where(and(eq(transfers.sellerId, seller.id), olderThan(transfers.id, query.cursor)))
        .orderBy(desc(transfers.id))
        .limit(query.limit + 1);
      return toPage(
        rows.map(({ transfer, orderId }) => transferView(transfer, seller, orderId)),
        query.limit,
        byId,
      );
    }),
  ];
}
