import * as api from "@moneyspine/contract/api";
import { manualDecisions, orders, paymentAttempts } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { and, desc, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { serviceView } from "../../../orders/details.ts";
import { byId, olderThan, toPage } from "../../../platform/database/paging.ts";
import type { Queries } from "../../../platform/database/pool.ts";
import type { Tx } from "../../../platform/database/transaction.ts";
import { atomicRoute, route, type Route } from "../../../platform/http/route.ts";
import type { Payments } from "../../context.ts";
import { decideTransfer, type Decision } from "./decide.ts";
import { isTransfer } from "./provider.ts";

type TransferState = z.output<typeof api.ManualPayment>["state"];

const transferState = sql<TransferState>`coalesce(${manualDecisions.outcome},
  CASE ${paymentAttempts.state} WHEN 'open' THEN 'awaited' ELSE 'expired' END)`;

async function listTransfers(db: Queries, query: z.output<typeof api.listManualPayments.query>) {
  const transfers = await db
    .select({
      id: paymentAttempts.id,
      reference: sql<string>`${paymentAttempts.providerReference}`,
      order_id: orders.id,
      state: transferState,
      currency: orders.currency,
      amount_minor: orders.externalMinor,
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
  return toPage(transfers, query.limit, byId);
}

export function manualPaymentRoutes(payments: Payments): Route[] {
  const decide = async (tx: Tx, reference: string, decision: Decision) =>
    serviceView(payments, tx, await decideTransfer(payments, tx, reference, decision));

  return [
    route(api.listManualPayments, ({ query }) => listTransfers(payments.db, query)),
    atomicRoute(api.approveManualPayment, (tx, { params, body, caller }) =>
      decide(tx, params.reference, {
        received: money(body.amount_minor, body.currency),
        actor: caller,
        reason: body.reason,
      }),
    ),
    atomicRoute(api.rejectManualPayment, (tx, { params, body, caller }) =>
      decide(tx, params.reference, { received: null, actor: caller, reason: body.reason }),
    ),
  ];
}
