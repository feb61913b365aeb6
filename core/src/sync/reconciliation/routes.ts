import * as api from "@moneyspine/contract/api";
import { balanceTransactions, reconciliations, stripePayouts } from "@moneyspine/db";
import { desc, type SQL } from "drizzle-orm";
import type { BalanceTransactionRow } from "../../clearing/book.ts";
import { classifyBalanceTransaction, writeOffBreak } from "../../clearing/breaks.ts";
import { transactionId } from "../../ledger/ids.ts";
import { audit } from "../../platform/audit/record.ts";
import { listPage } from "../../platform/database/list.ts";
import { byId, matches, olderThan, toPage } from "../../platform/database/paging.ts";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import type { Inbox } from "../inbox/process.ts";
import { runView } from "./report.ts";
import { reconcile } from "./run.ts";

const transactionView = (row: BalanceTransactionRow) => ({
  id: row.id,
  type: row.type,
  object_id: row.objectId,
  currency: row.currency,
  amount_minor: row.amountMinor,
  fee_minor: row.feeMinor,
  object_currency: row.objectCurrency,
  object_amount_minor: row.objectAmountMinor,
  booked_to: row.bookedTo,
  payout_id: row.payoutId,
  occurred_at: row.occurredAt,
});

export function reconciliationRoutes(inbox: Inbox): Route[] {
  const { db } = inbox;
  return [
    route(api.reconcile, async ({ body, caller }) => {
      await inbox.transact((tx) =>
        audit(tx, {
          actor: caller,
          action: "reconciliation.requested",
          subjectId: "reconciliation",
          reason: body.reason,
        }),
      );
      return reconcile(inbox, body);
    }),
    route(api.listReconciliations, async ({ query }) => {
      const runs = await db
        .select()
        .from(reconciliations)
        .where(olderThan(reconciliations.id, query.cursor))
        .orderBy(desc(reconciliations.id))
        .limit(query.limit + 1);
      return toPage(runs.map(runView), query.limit, byId);
    }),

    route(api.listBalanceTransactions, async ({ query }) => {
      const { id, occurredAt, bookedTo, objectId, payoutId } = balanceTransactions;
      return listPage(inbox, query, {
        id,
        time: occurredAt,
        sortBy: occurredAt,
        filters: [
          matches(bookedTo, query.booked_to),
          matches(objectId, query.object_id),
          matches(payoutId, query.payout_id),
        ],
        read: async (where) => (await db.select().from(balanceTransactions).where(where)).map(transactionView),
      });
    }),
    atomicRoute(api.classifyBalanceTransaction, async (tx, { params, body, caller }) =>
      transactionView(
        await classifyBalanceTransaction(tx, params.id, body.account, { actor: caller, reason: body.reason }),
      ),
    ),
    atomicRoute(api.writeOffBreak, async (tx, { params, body, caller }) => ({
      transaction_id: transactionId(await writeOffBreak(tx, params.object_id, { actor: caller, ...body })),
    })),

    route(api.listStripePayouts, async ({ query }) => {
      const { id, state, currency, amountMinor, arrivesAt, createdAt } = stripePayouts;
      const view = { id, state, currency, amount_minor: amountMinor, arrives_at: arrivesAt, created_at: createdAt };
      const read = (where: SQL) => db.select(view).from(stripePayouts).where(where);
      return listPage(inbox, query, { id, time: createdAt, sortBy: createdAt, filters: [], read });
    }),
  ];
}
