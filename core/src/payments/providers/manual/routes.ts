import * as api from "@moneyspine/contract/api";
import { manualDecisions, orders, paymentAttempts, payments, refunds } from "@moneyspine/db";
import { and, desc, eq, inArray, isNotNull, sql } from "drizzle-orm";
import { z } from "zod";
import { byId, olderThan, toPage } from "../../../platform/database/paging.ts";
import type { Queries } from "../../../platform/database/pool.ts";
import { sumMinor } from "../../../platform/database/sums.ts";
import { route, type Route } from "../../../platform/http/route.ts";
import type { Payments } from "../../context.ts";
import { isTransfer } from "./provider.ts";
import { awaitsRest, receivedOf } from "./transfer.ts";

type TransferState = z.output<typeof api.ManualPayment>["state"];

// A correction can bring money to a transfer that was rejected.
const transferState = sql<TransferState>`CASE ${paymentAttempts.state}
  WHEN 'succeeded' THEN 'approved' WHEN 'open' THEN 'awaited' ELSE coalesce(${manualDecisions.outcome}, 'expired') END`;

async function listTransfers(db: Queries, query: z.output<typeof api.listManualPayments.query>) {
  const returned = db
    .select({ minor: sumMinor(sql`${refunds.externalMinor} + ${refunds.walletMinor}`) })
    .from(refunds)
    .innerJoin(payments, eq(payments.id, refunds.paymentId))
    .where(
      and(
        eq(refunds.orderId, orders.id),
        eq(refunds.currency, orders.currency),
        eq(refunds.state, "succeeded"),
        isNotNull(payments.unappliedReason),
      ),
    );
  const transfers = await db
    .select({
      id: paymentAttempts.id,
      reference: sql<string>`${paymentAttempts.providerReference}`,
      order_id: orders.id,
      state: transferState,
      currency: orders.currency,
      amount_minor: orders.externalMinor,
      returned_minor: sql`(${returned})`.mapWith(BigInt),
      expires_at: orders.expiresAt,
    })
    .from(paymentAttempts)
    .innerJoin(orders, eq(orders.id, paymentAttempts.orderId))
    .leftJoin(manualDecisions, eq(manualDecisions.attemptId, paymentAttempts.id))
    .where(
      and(
        isTransfer(query.reference),
        olderThan(paymentAttempts.id, query.cursor),
        query.state && eq(transferState, query.state),
      ),
    )
    .orderBy(desc(paymentAttempts.id))
    .limit(query.limit + 1);
  const orderIds = transfers.map((transfer) => transfer.order_id);
  const all = await db.select().from(payments).where(inArray(payments.orderId, orderIds)).orderBy(payments.id);
  const views = transfers.map((transfer) => {
    const booked = all.filter(({ orderId }) => orderId === transfer.order_id);
    const received = receivedOf(booked);
    return {
      ...transfer,
      received: received && { currency: received.currency, amount_minor: received.amountMinor },
      awaits_rest: awaitsRest(booked),
    };
  });
  return toPage(views, query.limit, byId);
}

export const manualPaymentRoutes = ({ db }: Payments): Route[] => [
  route(api.listManualPayments, ({ query }) => listTransfers(db, query)),
];
