import * as api from "@moneyspine/contract/api";
import { sellerEarnings, transfers } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Payments } from "../../payments/context.ts";
import { listPage, type ListSource } from "../../platform/database/list.ts";
import { matches } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import { releaseOrder } from "../earnings/accrue.ts";
import { requireSeller, sellerAt, tokenSeller, type Seller } from "../sellers/seller.ts";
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
    route(api.listTransfers, async ({ params, query }) => listTransfers(payments, await sellerAt(db, params), query)),
    route(api.sellerListTransfers, async (call) =>
      listTransfers(payments, await tokenSeller(db, call), { ...call.query, state: "succeeded" }),
    ),
  ];
}

function listTransfers(source: ListSource, seller: Seller, query: z.output<typeof api.listTransfers.query>) {
  return listPage(source, query, {
    id: transfers.id,
    time: transfers.createdAt,
    filters: [eq(transfers.sellerId, seller.id), matches(transfers.state, query.state)],
    async read(where) {
      const rows = await source.db
        .select({ transfer: transfers, orderId: sellerEarnings.orderId })
        .from(transfers)
        .innerJoin(sellerEarnings, eq(sellerEarnings.id, transfers.earningId))
        .where(where);
      return rows.map(({ transfer, orderId }) => transferView(transfer, seller, orderId));
    },
  });
}
