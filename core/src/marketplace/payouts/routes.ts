import * as api from "@moneyspine/contract/api";
import { sellerEarnings, transfers } from "@moneyspine/db";
import { and, desc, eq } from "drizzle-orm";
import { z } from "zod";
import type { Payments } from "../../payments/context.ts";
import { byId, matches, olderThan, toPage } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import { releaseOrder } from "../earnings/accrue.ts";
import { requireSeller, sellerAt, tokenSeller, type Seller } from "../sellers/seller.ts";
import { transferView, type Transfer } from "../transfers/book.ts";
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
    route(api.listTransfers, async ({ params, query }) => listTransfers(db, await sellerAt(db, params), query)),
    route(api.sellerListTransfers, async (call) =>
      listTransfers(db, await tokenSeller(db, call), call.query, "succeeded"),
    ),
  ];
}

async function listTransfers(
  db: Queries,
  seller: Seller,
  query: z.output<typeof api.listTransfers.query>,
  state?: Transfer["state"],
) {
  const rows = await db
    .select({ transfer: transfers, orderId: sellerEarnings.orderId })
    .from(transfers)
    .innerJoin(sellerEarnings, eq(sellerEarnings.id, transfers.earningId))
    .where(
      and(eq(transfers.sellerId, seller.id), olderThan(transfers.id, query.cursor), matches(transfers.state, state)),
    )
    .orderBy(desc(transfers.id))
    .limit(query.limit + 1);
  return toPage(
    rows.map(({ transfer, orderId }) => transferView(transfer, seller, orderId)),
    query.limit,
    byId,
  );
}
