import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import { z } from "zod";
import { eventWithId } from "../../marketplace/search.ts";
import { isCancelled } from "../../marketplace/tickets/event.ts";
import { unrefundedOrders } from "../../marketplace/tickets/unrefunded.ts";
import { button } from "../actions/button.ts";
import type { Desk } from "../desk.ts";
import type { PageMaker } from "../view/layout.ts";
import { address, badge, code, link, olderLink, orderLink, section } from "../view/parts.ts";

export const eventsTable = ({ table }: Desk, events: z.output<typeof api.TicketedEvent>[]) =>
  table(
    ["Event", "Seller", "State", "Starts", "Sold", "Capacity"],
    events.map(({ id, name, seller, state, starts_at: startsAt, ticket_types: types }) => [
      link(address(`/events/${id}`), name),
      seller,
      badge(state),
      startsAt,
      ...(["sold", "capacity"] as const).map((count) => types.reduce((total, type) => total + type[count], 0)),
    ]),
    { empty: "No events." },
  );

/** Without their codes, which open the door. */
export const ticketsTable = ({ table }: Desk, tickets: z.output<typeof api.TicketFacts>[]) =>
  table(
    ["Ticket", "Type", "State", "Order", "Checked in"],
    tickets.map((ticket) => [
      code(ticket.id),
      ticket.sku,
      badge(ticket.state),
      orderLink(ticket.order_id),
      ticket.checked_in_at,
    ]),
  );

export const ticketedEventsPage: PageMaker = async (desk, { query }) => {
  const page = await desk.ask(api.listTicketedEvents, { query });
  return { title: "Ticketed events", body: html`${eventsTable(desk, page.data)}${olderLink("/events", query, page)}` };
};

export const ticketedEventPage: PageMaker = async (desk, { id, query }) => {
  const { ask, facts, table } = desk;
  const row = await eventWithId(desk.db, id);
  const params = { external_id: row.externalId };
  const event = await ask(api.getTicketedEvent, { params });
  const issued = await ask(api.listTickets, { query: { ...query, event: row.externalId } });
  const left = await ask(api.previewCancellation, { params });
  const refused = await unrefundedOrders(desk.db, id, 100);
  const typeRows = event.ticket_types.map((type) => [
    type.name,
    code(type.sku),
    money(type.unit_amount_minor, event.currency),
    type.capacity,
    type.held,
    type.sold,
    type.available,
  ]);
  return {
    title: event.name,
    status: badge(event.state),
    buttons: [(!isCancelled(row) || refused.length > 0) && button(desk, "cancel-event", id)],
    body: html`${facts({
      Seller: link(address(`/sellers/${row.sellerId}`), event.seller),
      "Your id": event.external_id,
      Starts: event.starts_at,
      "Sales start": event.sales_start_at,
      "Sales end": event.sales_end_at,
      [isCancelled(row) ? "Still to refund" : "Taken, less refunds"]: money(left.refundable_minor, event.currency),
    })}
    ${
      refused.length > 0 &&
      section(
        "Orders that could not be refunded",
        table(
          ["Order", "Why"],
          refused.map(({ orderId, why }) => [orderLink(orderId), why]),
        ),
      )
    }
    ${section("Ticket types", table(["Type", "SKU", "Price", "Capacity", "Held", "Sold", "Available"], typeRows))}
    ${section("Tickets", ticketsTable(desk, issued.data))} ${olderLink(`/events/${id}`, query, issued)}`,
  };
};
