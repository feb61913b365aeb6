import { ticketedEventStates } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import { eventWithId } from "../../marketplace/search.ts";
import { isCancelled } from "../../marketplace/tickets/event.ts";
import { unrefundedOrders } from "../../marketplace/tickets/unrefunded.ts";
import { button } from "../actions/button.ts";
import { choiceFilter, datedFilters, listSection, through, type List } from "../view/list.ts";
import { namesFor } from "../view/names.ts";
import type { PageMaker } from "../view/page.ts";
import { address, badge, code, link, orderLink, section } from "../view/parts.ts";

export const eventList: List = {
  nouns: ["event"],
  filters: datedFilters(choiceFilter("state", ticketedEventStates)),
  headers: ["Event", "Seller", "State", "Starts", "Sold", "Capacity"],
  read: through(api.listTicketedEvents, async (events, desk) => {
    const named = await namesFor(
      desk,
      events.map((event) => event.seller),
    );
    return events.map(({ id, name, seller, state, starts_at: startsAt, ticket_types: types }) => [
      link(address(`/events/${id}`), name),
      named(seller),
      badge(state),
      startsAt,
      ...(["sold", "capacity"] as const).map((count) => types.reduce((total, type) => total + type[count], 0)),
    ]);
  }),
};

/** Without their codes, which open the door. */
export const ticketList: List = {
  nouns: ["ticket"],
  filters: datedFilters(choiceFilter("state", api.TicketFacts.shape.state.options)),
  headers: ["Ticket", "Type", "State", "Order", "Checked in"],
  read: through(api.listTickets, (tickets) =>
    tickets.map((ticket) => [
      code(ticket.id),
      ticket.sku,
      badge(ticket.state),
      orderLink(ticket.order_id),
      ticket.checked_in_at,
    ]),
  ),
};

export const ticketedEventPage: PageMaker = async (desk, { id }) => {
  const { ask, facts, table } = desk;
  const row = await eventWithId(desk.db, id);
  const params = { external_id: row.externalId };
  const event = await ask(api.getTicketedEvent, { params });
  const left = await ask(api.previewCancellation, { params });
  const unrefunded = (await unrefundedOrders(desk.db, id, 100)).map(({ orderId, why, ...owed }) => [
    orderLink(orderId),
    why,
    owed,
  ]);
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
    buttons: [
      isCancelled(row)
        ? unrefunded.length > 0 && button(desk, "cancel-event", id, "Retry refunds")
        : button(desk, "cancel-event", id),
    ],
    body: html`${facts({
      Seller: (await namesFor(desk, [row.sellerId]))(row.sellerId),
      "Your id": event.external_id,
      Starts: event.starts_at,
      "Sales start": event.sales_start_at,
      "Sales end": event.sales_end_at,
      [isCancelled(row) ? "Still to refund" : "Taken, less refunds"]: money(left.refundable_minor, event.currency),
    })}
    ${unrefunded.length > 0 && section("Orders that could not be refunded", table(["Order", "Why", "Owed"], unrefunded))}
    ${section("Ticket types", table(["Type", "SKU", "Price", "Capacity", "Held", "Sold", "Available"], typeRows))}
    ${await listSection(desk, ticketList, "/tickets", { event: row.externalId })}`,
  };
};
