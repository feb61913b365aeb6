import * as api from "@moneyspine/contract/api";
import { manualDecisions, orders, paymentAttempts, payments, refunds } from "@moneyspine/db";
import { and, eq, inArray, isNotNull, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { listPage } from "../../../platform/database/list.ts";
import type { Queries } from "../../../platform/database/pool.ts";
import { sumMinor } from "../../../platform/database/sums.ts";
import { route, type Route } from "../../../platform/http/route.ts";
import type { Payments } from "../../context.ts";
import { isTransfer } from "./provider.ts";
import { awaitsRest, receivedOf } from "./transfer.ts";

type TransferState = z.output<typeof api.ManualPayment>["state"];

// A correction can bring money to a transfer that was rejected.
const transferState = sql<TransferState>`CASE ${paymentAttempts.state}
  WHEN 'succeeded' THEN 'approved' WHEN 'open' THEN 'awaited' ELSE coalesce((SELECT ${manualDecisions.outcome} FROM ${manualDecisions} WHERE ${manualDecisions.attemptId} = ${paymentAttempts.id}), 'expired') END`;

async function readTransfers(db: Queries, where: SQL) {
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
    .where(where);
  const orderIds = transfers.map((transfer) => transfer.order_id);
  const all = await db.select().from(payments).where(inArray(payments.orderId, orderIds)).orderBy(payments.id);
  return transfers.map((transfer) => {
    const booked = all.filter(({ orderId }) => orderId === transfer.order_id);
    const received = receivedOf(booked);
    return {
      ...transfer,
      received: received && { currency: received.currency, amount_minor: received.amountMinor },
      awaits_rest: awaitsRest(booked),
    };
  });
}

export const manualPaymentRoutes = (source: Payments): Route[] => [
  route(api.listManualPayments, ({ query }) =>
    listPage(source, query, {
      id: paymentAttempts.id,
      time: paymentAttempts.createdAt,
      filters: [isTransfer(query.reference), query.state && eq(transferState, query.state)],
      read: (where) => readTransfers(source.db, where),
    }),
  ),
];
