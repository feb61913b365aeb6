import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { ticketedEvents, tickets, ticketTypes } from "@moneyspine/db";
import { and, eq, inArray, isNotNull, isNull, sql } from "drizzle-orm";
import { ordersHeldBy, readOrder } from "../../orders/order.ts";
import type { Payments } from "../../payments/context.ts";
import { listPage } from "../../platform/database/list.ts";
import { matches } from "../../platform/database/paging.ts";
import { one } from "../../platform/database/pool.ts";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import { asWritten } from "../../platform/json.ts";
import { requestRefund } from "../../refunds/request.ts";
import { refundViews } from "../../refunds/view.ts";
import { requireSeller } from "../sellers/seller.ts";
import { cancelEvent, listCancellationResults, previewCancellation } from "./cancel.ts";
import { eventAt, lockEventAt, publishEventForSale, saveEvent, ticketedEventView } from "./event.ts";
import { checkIn, readTickets, ticketsOfOrders } from "./ticket.ts";

export function ticketRoutes(payments: Payments): Route[] {
  const { db, newId } = payments;
  return [
    atomicRoute(api.saveTicketedEvent, async (tx, { params, body, caller }) =>
      ticketedEventView(tx, await saveEvent(payments, tx, params.external_id, body, caller)),
    ),
    atomicRoute(api.publishTicketedEvent, async (tx, { params, caller }) =>
      ticketedEventView(tx, await publishEventForSale(payments, tx, await lockEventAt(tx, params), caller)),
    ),
    route(api.getTicketedEvent, async ({ params }) => ticketedEventView(db, await eventAt(db, params))),
    route(api.listTicketedEvents, async ({ query }) => {
      const sellerId = query.seller === undefined ? undefined : (await requireSeller(db, query.seller, "seller")).id;
      return listPage(payments, query, {
        id: ticketedEvents.id,
        time: ticketedEvents.startsAt,
        filters: [matches(ticketedEvents.sellerId, sellerId), matches(ticketedEvents.state, query.state)],
        read: async (where) =>
          Promise.all(
            (await db.select().from(ticketedEvents).where(where)).map((event) => ticketedEventView(db, event)),
          ),
      });
    }),

    route(api.previewCancellation, async ({ params }) => previewCancellation(db, await eventAt(db, params))),
    atomicRoute(api.cancelTicketedEvent, async (tx, { params, body, caller }) =>
      previewCancellation(tx, await cancelEvent(tx, await lockEventAt(tx, params), { actor: caller, ...body })),
    ),
    route(api.listCancellationResults, async ({ params, query }) =>
      listCancellationResults(db, (await eventAt(db, params)).id, query),
    ),

    atomicRoute(api.checkIn, async (tx, { params, body }) => checkIn(tx, await eventAt(tx, params), body.code)),
    route(api.listTickets, ({ query }) => {
      const event = db
        .select({ id: ticketedEvents.id })
        .from(ticketedEvents)
        .where(matches(ticketedEvents.externalId, query.event));
      const types = db
        .select({ id: ticketTypes.productId })
        .from(ticketTypes)
        .where(inArray(ticketTypes.eventId, event));
      return listPage(payments, query, {
        id: tickets.id,
        time: sql`(SELECT paid_at FROM orders WHERE orders.id = ${tickets.orderId})`,
        filters: [
          matches(tickets.orderId, query.order_id),
          query.event === undefined ? undefined : inArray(tickets.productId, types),
          query.state && (query.state === "valid" ? isNull : isNotNull)(tickets.voidedBy),
        ],
        read: (where, limit) => readTickets(db, where, limit),
      });
    }),
    route(
      api.refundTickets,
      async ({ params, body: { tickets: unitIds, ...options }, caller, idempotencyKey = newId("once") }) => {
        const named = await db
          .select()
          .from(tickets)
          .where(and(eq(tickets.orderId, params.id), inArray(tickets.id, unitIds)))
          .orderBy(tickets.id);
        if (named.length !== unitIds.length)
          throw Refusal.ofField("invalid_request", "tickets", "must name tickets of this order, each once");
        const lines = [...Map.groupBy(named, (ticket) => ticket.position)].map(([position, own]) => ({
          position,
          quantity: own.length,
        }));
        const request = {
          ...options,
          lines,
          unitIds,
          destination: "original",
          key: `tickets:${idempotencyKey}`,
          origin: "request",
          actor: caller,
        } as const;
        return one(await refundViews(db, [await requestRefund(payments, params.id, request)]));
      },
    ),

    route(api.buyerGetTicketedEvent, async ({ params }) => {
      const event = await eventAt(db, params);
      if (event.state === "draft") throw new Refusal("not_found", "There is no such event.");
      // Parsing drops what a buyer is not to see.
      return api.BuyerTicketedEvent.parse(asWritten(await ticketedEventView(db, event)));
    }),
    route(api.buyerListTickets, async ({ params, holder }) => {
      const order = await readOrder(db, params.id, ordersHeldBy(holder));
      return { data: await ticketsOfOrders(db, [order.id]) };
    }),
  ];
}
