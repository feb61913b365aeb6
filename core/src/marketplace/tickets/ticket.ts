import { Refusal } from "@moneyspine/contract";
import { products, ticketedEvents, tickets, ticketTypes } from "@moneyspine/db";
import { and, desc, eq, inArray, isNull, sql, type SQL } from "drizzle-orm";
import type { Reversal } from "../../orders/kind.ts";
import type { Line } from "../../orders/order.ts";
import { byId, idsWhere } from "../../platform/database/paging.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { Random } from "../../platform/ids.ts";
import { raiseNotice } from "../../platform/notices/notice.ts";
import { publishEvent } from "../../platform/webhooks/publish.ts";
import { isCancelled, typesOf, type TicketedEvent } from "./event.ts";
import { returnSeats, takeSeats } from "./seats.ts";

const codeBytes = 16;

/** Tickets, newest first. `where` may name columns of `tickets` and `ticketed_events`. */
export function readTickets(db: Queries, where: SQL | undefined, limit: number) {
  return db
    .select({
      id: tickets.id,
      order_id: tickets.orderId,
      event: ticketedEvents.externalId,
      sku: products.sku,
      state: sql<"valid" | "void">`CASE WHEN ${tickets.voidedBy} IS NULL THEN 'valid' ELSE 'void' END`,
      checked_in_at: tickets.checkedInAt,
      code: tickets.code,
    })
    .from(tickets)
    .innerJoin(ticketTypes, eq(ticketTypes.productId, tickets.productId))
    .innerJoin(ticketedEvents, eq(ticketedEvents.id, ticketTypes.eventId))
    .innerJoin(products, eq(products.id, tickets.productId))
    .where(where)
    .orderBy(desc(tickets.id))
    .limit(limit);
}

const maxTicketsPerOrder = 500;

export const ticketsOfOrders = (db: Queries, orderIds: string[]) =>
  readTickets(db, inArray(tickets.orderId, orderIds), orderIds.length * maxTicketsPerOrder);

async function announce(tx: Tx, type: `ticket.${"voided" | "restored" | "checked_in"}`, ids: string[]) {
  const facts = (await readTickets(tx, inArray(tickets.id, ids), ids.length)).map(
    ({ code: _code, ...ticket }) => ticket,
  );
  for (const ticket of facts) await publishEvent(tx, type, ticket.order_id, { ticket });
  return facts;
}

export async function issueTickets(tx: Tx, random: Random, orderId: string, lines: readonly Line[]): Promise<void> {
  const rows = lines.flatMap(({ position, quantity, productId }) =>
    Array.from({ length: quantity }, () => ({
      id: tx.newId("tkt"),
      orderId,
      position,
      productId: productId ?? "",
      code: random(codeBytes).toString("hex"),
    })),
  );
  await tx.insert(tickets).values(rows);
}

const ofLine = (orderId: string, line: Line) => and(eq(tickets.orderId, orderId), eq(tickets.position, line.position));

/** Voids the tickets that the refund names, or else those not yet used first, and puts their seats back on sale. */
export async function voidTickets(tx: Tx, orderId: string, { allocations, cause, unitIds }: Reversal): Promise<void> {
  for (const { line, quantity } of allocations.filter((allocation) => allocation.quantity > 0)) {
    // Locked before they are sorted, because a locking query keeps the order that it found before it waited.
    await tx.select().from(tickets).where(ofLine(orderId, line)).orderBy(tickets.id).for("no key update");
    const valid = await tx
      .select()
      .from(tickets)
      .where(and(ofLine(orderId, line), isNull(tickets.voidedBy), unitIds && inArray(tickets.id, unitIds)))
      .orderBy(desc(tickets.checkedInAt), desc(tickets.id))
      .limit(quantity);
    if (unitIds && valid.length < quantity)
      throw Refusal.ofField("nothing_to_refund", "tickets", "names a ticket that is void already");
    await tx
      .update(tickets)
      .set({ voidedBy: cause })
      .where(inArray(tickets.id, valid.map(byId)));
    await returnSeats(tx, line.productId ?? "", valid.length);
    await announce(tx, "ticket.voided", valid.map(byId));
  }
}

/** After a won dispute the buyer has paid again. Their seats may have been sold meanwhile, and are never sold twice. */
export async function restoreTickets(tx: Tx, orderId: string, { allocations }: Reversal): Promise<void> {
  for (const { line } of allocations.filter((allocation) => allocation.quantity > 0)) {
    const ids = await idsWhere(tx, tickets.id, and(ofLine(orderId, line), eq(tickets.voidedBy, "chargeback")));
    if (await takeSeats(tx, line.productId ?? "", ids.length, "sold")) {
      await tx.update(tickets).set({ voidedBy: null }).where(inArray(tickets.id, ids));
      await announce(tx, "ticket.restored", ids);
    } else {
      await raiseNotice(
        tx,
        "not_restored",
        orderId,
        `The dispute of ${orderId} was won, but its seats are gone. Refund it.`,
      );
    }
  }
}

export async function checkIn(tx: Tx, event: TicketedEvent, typedCode: string) {
  const code = typedCode.trim().toLowerCase();
  const [ticket] = await tx
    .select()
    .from(tickets)
    .where(and(eq(tickets.code, code), inArray(tickets.productId, typesOf(tx, event.id))))
    .for("no key update");
  if (!ticket) throw new Refusal("not_found", "No ticket of this event has this code.");
  if (ticket.voidedBy || isCancelled(event)) throw new Refusal("ticket_void");
  if (ticket.checkedInAt)
    throw new Refusal("already_checked_in", `The ticket was checked in at ${ticket.checkedInAt.toISOString()}.`);

  await tx.update(tickets).set({ checkedInAt: tx.now }).where(eq(tickets.id, ticket.id));
  return one(await announce(tx, "ticket.checked_in", [ticket.id]));
}
