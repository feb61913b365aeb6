import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { payments as paymentRows } from "@moneyspine/db";
import { gt, isNotNull, isNull } from "drizzle-orm";
import type { BuyerTokens } from "../platform/auth/buyer-tokens.ts";
import { ensureCustomer } from "../platform/customers/customer.ts";
import { listPage } from "../platform/database/list.ts";
import { atomicRoute, route, type Route } from "../platform/http/route.ts";
import { attachOrder } from "./attach.ts";
import type { Pipeline } from "./context.ts";
import { orderHistory, serviceView, serviceViews, showOrder } from "./details.ts";
import { listOrders } from "./list.ts";
import { readOrder } from "./order.ts";
import { placeOrder } from "./place.ts";
import { priceSelection, quotedCustomer } from "./price.ts";
import { lineView, paymentView, quoteView } from "./view.ts";

export function orderRoutes(pipeline: Pipeline, tokens: BuyerTokens): Route[] {
  const { db } = pipeline;

  return [
    atomicRoute(api.createQuote, async (tx, { body }) =>
      quoteView(await priceSelection(pipeline, tx, body, await quotedCustomer(tx, body.customer)), lineView),
    ),
    atomicRoute(
      api.createOrder,
      async (tx, { body: { customer: externalId, ...selection }, idempotencyKey, caller }) => {
        const customer = externalId === undefined ? null : await ensureCustomer(tx, externalId);
        // guard: order-key
        const given = idempotencyKey ?? tx.newId("once");
        const key = customer ? (`service:${given}` as const) : (`guest:${caller}:${given}` as const);
        return serviceView(pipeline, tx, await placeOrder(pipeline, tx, { customer, key, selection }));
      },
    ),
    route(api.listOrders, ({ query }) => listOrders(pipeline, query, (found) => serviceViews(pipeline, db, found))),
    route(api.getOrder, ({ params }) => showOrder(pipeline, params.id)),
    route(api.getOrderHistory, async ({ params }) => orderHistory(db, await readOrder(db, params.id))),
    atomicRoute(api.attachOrder, async (tx, { params, body, caller }) =>
      serviceView(pipeline, tx, await attachOrder(tx, params.id, body.customer, caller)),
    ),
    route(
      api.createOrderToken,
      async ({ params, body }) => {
        const order = await readOrder(db, params.id);
        if (order.customerId) throw new Refusal("order_already_attached", "The order has a customer. Use their token.");
        return tokens.mint({ type: "guest", orderId: order.id }, body.expires_in_seconds);
      },
      { forReplay: () => null },
    ),
    route(api.listPayments, async ({ query }) => {
      const byState = {
        applied: isNull(paymentRows.unappliedReason),
        unapplied: isNotNull(paymentRows.unappliedReason),
        owed: gt(paymentRows.owedMinor, 0n),
      };
      return listPage(pipeline, query, {
        id: paymentRows.id,
        time: paymentRows.paidAt,
        filters: [query.state && byState[query.state]],
        read: async (where) => (await db.select().from(paymentRows).where(where)).map(paymentView),
      });
    }),
  ];
}
