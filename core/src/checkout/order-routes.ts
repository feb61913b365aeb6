import * as api from "@moneyspine/contract/api";
import type { z } from "zod";
import { buyerView, buyerViews } from "../orders/details.ts";
import { listOrders } from "../orders/list.ts";
import { ordersHeldBy, readOrder, type Order } from "../orders/order.ts";
import { priceSelection, quotedCustomer } from "../orders/price.ts";
import { buyerLineView, quoteView } from "../orders/view.ts";
import { cancelOrder } from "../payments/attempts/close.ts";
import { openPayment } from "../payments/attempts/open.ts";
import { refreshOrder } from "../payments/attempts/sync.ts";
import type { Payments } from "../payments/context.ts";
import { byId } from "../platform/database/paging.ts";
import type { Queries } from "../platform/database/pool.ts";
import { atomicRoute, route, type Call, type Route } from "../platform/http/route.ts";

type OrderCall = Pick<Call<typeof api.buyerGetOrder>, "params" | "holder">;

/** What other features have made for some orders. */
interface Expansions {
  tickets: (db: Queries, orderIds: string[]) => Promise<z.output<typeof api.Ticket>[]>;
  invoices: (db: Queries, orderIds: string[]) => Promise<z.output<typeof api.InvoiceFacts>[]>;
}

export function buyerOrderRoutes(payments: Payments, expansions: Expansions): Route[] {
  const { db } = payments;
  const own = ({ params, holder }: OrderCall) => readOrder(db, params.id, ordersHeldBy(holder));

  async function actOn(call: OrderCall, act: (orderId: string) => Promise<void>) {
    await act((await own(call)).id);
    return buyerView(payments, db, await own(call));
  }

  async function listed(found: Order[], isExpanded: boolean) {
    const views = await buyerViews(payments, db, found);
    if (!isExpanded) return views;
    const tickets = await expansions.tickets(db, found.map(byId));
    const invoices = await expansions.invoices(db, found.map(byId));
    return views.map((view) => {
      const isOwn = (row: { order_id: string | null }) => row.order_id === view.id;
      return { ...view, tickets: tickets.filter(isOwn), invoices: invoices.filter(isOwn) };
    });
  }

  return [
    atomicRoute(api.buyerCreateQuote, async (tx, { body, holder }) => {
      const customer = await quotedCustomer(tx, holder.type === "customer" ? holder.externalId : undefined);
      return quoteView(await priceSelection(payments, tx, body, customer), buyerLineView);
    }),
    route(api.buyerListOrders, ({ query, holder }) => {
      const views = (found: Order[]) => listed(found, query.expand === "true");
      return holder.type === "customer"
        ? listOrders(payments, { ...query, customer: holder.externalId }, views)
        : listOrders(payments, query, views, ordersHeldBy(holder));
    }),
    route(api.buyerGetOrder, async (call) => buyerView(payments, db, await own(call))),
    route(api.buyerPayOrder, (call) => actOn(call, (id) => openPayment(payments, id, call.body))),
    route(api.buyerRefreshOrder, (call) => actOn(call, (id) => refreshOrder(payments, id))),
    route(api.buyerCancelOrder, (call) => actOn(call, (id) => cancelOrder(payments, id, "buyer"))),
  ];
}
