import * as api from "@moneyspine/contract/api";
import { orders } from "@moneyspine/db";
import { and } from "drizzle-orm";
import { buyerView, buyerViews } from "../orders/details.ts";
import { ordersHeldBy, readOrder, readOrders } from "../orders/order.ts";
import { priceSelection, quotedCustomer } from "../orders/price.ts";
import { buyerLineView, quoteView } from "../orders/view.ts";
import { cancelOrder } from "../payments/attempts/close.ts";
import { openPayment } from "../payments/attempts/open.ts";
import { refreshOrder } from "../payments/attempts/sync.ts";
import type { Payments } from "../payments/context.ts";
import { byId, olderThan, toPage } from "../platform/database/paging.ts";
import { atomicRoute, route, type Call, type Route } from "../platform/http/route.ts";

type OrderCall = Pick<Call<typeof api.buyerGetOrder>, "params" | "holder">;

export function buyerOrderRoutes(payments: Payments): Route[] {
  const { db } = payments;
  const own = ({ params, holder }: OrderCall) => readOrder(db, params.id, ordersHeldBy(holder));

  async function actOn(call: OrderCall, act: (orderId: string) => Promise<void>) {
    await act((await own(call)).id);
    return buyerView(payments, db, await own(call));
  }

  return [
    atomicRoute(api.buyerCreateQuote, async (tx, { body, holder }) => {
      const customer = await quotedCustomer(tx, holder.type === "customer" ? holder.externalId : undefined);
      return quoteView(await priceSelection(payments, tx, body, customer), buyerLineView);
    }),
    route(api.buyerListOrders, async ({ query, holder }) => {
      const found = await readOrders(
        db,
        and(ordersHeldBy(holder), olderThan(orders.id, query.cursor)),
        query.limit + 1,
      );
      return toPage(await buyerViews(payments, db, found), query.limit, byId);
    }),
    route(api.buyerGetOrder, async (call) => buyerView(payments, db, await own(call))),
    route(api.buyerPayOrder, (call) => actOn(call, (id) => openPayment(payments, id, call.body))),
    route(api.buyerRefreshOrder, (call) => actOn(call, (id) => refreshOrder(payments, id))),
    route(api.buyerCancelOrder, (call) => actOn(call, (id) => cancelOrder(payments, id, "buyer"))),
  ];
}
