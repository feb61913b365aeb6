import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { maxTicketTypes, ticketedEventTerms } from "@moneyspine/contract/api";
import { products, ticketedEvents, ticketTypes } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { and, eq, inArray, notInArray } from "drizzle-orm";
import { z } from "zod";
import { findProduct, readProducts } from "../../orders/catalog/product.ts";
import { publishProduct } from "../../orders/catalog/publish.ts";
import { audit } from "../../platform/audit/record.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { updateRow } from "../../platform/database/rows.ts";
import { lockName, type Tx } from "../../platform/database/transaction.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { assertCanSellTickets } from "../accounts/gate.ts";
import { readSeller, requireSeller } from "../sellers/seller.ts";
import { scheduleFor } from "./fees.ts";

export type TicketedEvent = typeof ticketedEvents.$inferSelect;
type Terms = z.output<typeof ticketedEventTerms>;

export async function eventAt(
  db: Queries,
  { external_id: externalId }: { external_id: string },
): Promise<TicketedEvent> {
  const [event] = await db.select().from(ticketedEvents).where(eq(ticketedEvents.externalId, externalId));
  if (!event) throw new Refusal("not_found", "There is no such event.");
  return event;
}

export async function lockEventAt(tx: Tx, params: { external_id: string }): Promise<TicketedEvent> {
  lockName(tx, `ticketed_event:${params.external_id}`);
  return eventAt(tx, params);
}

export const isCancelled = (event: TicketedEvent) => event.state === "cancelling" || event.state === "cancelled";

export const typesOf = (db: Queries, eventId: string) =>
  db.select({ id: ticketTypes.productId }).from(ticketTypes).where(eq(ticketTypes.eventId, eventId));

/** Each ticket type is a catalogue product, so it is ordered, versioned and taxed like any other. */
export async function saveEvent(
  runtime: Runtime,
  tx: Tx,
  externalId: string,
  terms: Terms,
  actor: string,
): Promise<TicketedEvent> {
  lockName(tx, `ticketed_event:${externalId}`);
  const seller = await requireSeller(tx, terms.seller, "seller");
  const set = {
    name: terms.name,
    startsAt: terms.starts_at,
    salesStartAt: terms.sales_start_at ?? null,
    salesEndAt: terms.sales_end_at ?? terms.starts_at,
    maxPerOrder: terms.max_per_order,
  };
  const event = one(
    await tx
      .insert(ticketedEvents)
      .values({
        id: tx.newId("tev"),
        externalId,
        sellerId: seller.id,
        currency: terms.currency,
        state: "draft",
        ...set,
        createdAt: tx.now,
      })
      .onConflictDoUpdate({ target: ticketedEvents.externalId, set })
      .returning(),
  );
  if (isCancelled(event)) throw new Refusal("event_not_on_sale", "The event is cancelled.");
  if (event.sellerId !== seller.id) throw Refusal.ofField("invalid_request", "seller", "cannot be changed");
  if (event.currency !== terms.currency)
    throw Refusal.ofField("invalid_request", "currency", `cannot be changed from ${event.currency}`);

  const kept: string[] = [];
  for (const [index, type] of terms.ticket_types.entries())
    kept.push(await saveType(tx, { event, terms, type, field: `ticket_types.${index}` }, actor));
  await tx
    .update(products)
    .set({ active: false })
    .where(and(inArray(products.id, typesOf(tx, event.id)), notInArray(products.id, kept)));
  await tx
    .update(ticketTypes)
    .set({ listed: inArray(ticketTypes.productId, kept) })
    .where(eq(ticketTypes.eventId, event.id));
  if (event.state === "published") await assertCanBePaid(runtime, tx, event);
  return event;
}

async function saveType(
  tx: Tx,
  {
    event,
    terms,
    type,
    field,
  }: { event: TicketedEvent; terms: Terms; type: Terms["ticket_types"][number]; field: string },
  actor: string,
): Promise<string> {
  const { sku, capacity, unit_amount_minor: priceMinor } = type;
  if (priceMinor > 0n)
    await scheduleFor(tx, event.sellerId, money(priceMinor, event.currency), `${field}.unit_amount_minor`);
  const existing = await findProduct(tx, sku);
  const [seats] = await tx
    .select()
    .from(ticketTypes)
    .where(eq(ticketTypes.productId, existing?.id ?? ""))
    .for("no key update");
  if (existing && seats?.eventId !== event.id)
    throw Refusal.ofField("invalid_request", `${field}.sku`, "belongs to another product or event");
  if (seats && capacity < seats.held + seats.sold) {
    throw Refusal.ofField(
      "stock_below_held",
      `${field}.capacity`,
      `is less than the ${seats.held + seats.sold} held or sold`,
    );
  }

  const listing = {
    kind: "ticket" as const,
    name: `${event.name}: ${type.name}`,
    description: type.name,
    active: event.state === "published",
    seller: terms.seller,
    prices: [{ currency: event.currency, unit_amount_minor: priceMinor }],
    tax_inclusive: true,
    tax_liable: "seller" as const,
    tax_rates: type.tax ? [type.tax] : [],
  };
  const { id: productId } = await publishProduct(tx, { sku, terms: listing, sellerId: event.sellerId }, actor);
  await tx
    .insert(ticketTypes)
    .values({ productId, eventId: event.id, capacity })
    .onConflictDoUpdate({ target: ticketTypes.productId, set: { capacity } });
  return productId;
}

const listedTypes = (db: Queries, eventId: string) =>
  db
    .select({ id: ticketTypes.productId })
    .from(ticketTypes)
    .where(and(eq(ticketTypes.eventId, eventId), eq(ticketTypes.listed, true)));

async function assertCanBePaid(runtime: Runtime, tx: Tx, event: TicketedEvent): Promise<void> {
  const listed = await readProducts(tx, inArray(products.id, listedTypes(tx, event.id)), maxTicketTypes);
  if (listed.some(({ prices }) => prices.some((price) => price.unitAmountMinor > 0n)))
    await assertCanSellTickets(runtime, tx, event.sellerId, "seller");
}

export async function publishEventForSale(
  runtime: Runtime,
  tx: Tx,
  event: TicketedEvent,
  actor: string,
): Promise<TicketedEvent> {
  if (isCancelled(event)) throw new Refusal("event_not_on_sale", "The event is cancelled.");
  await assertCanBePaid(runtime, tx, event);
  await tx
    .update(products)
    .set({ active: true })
    .where(inArray(products.id, listedTypes(tx, event.id)));
  await audit(tx, { actor, action: "ticketed_event.published", subjectId: event.id });
  return updateRow(tx, ticketedEvents, event.id, { state: "published" });
}

export async function ticketedEventView(
  db: Queries,
  event: TicketedEvent,
): Promise<z.output<typeof api.TicketedEvent>> {
  const seats = await db
    .select()
    .from(ticketTypes)
    .where(eq(ticketTypes.eventId, event.id))
    .orderBy(ticketTypes.productId);
  const listings = await readProducts(db, inArray(products.id, typesOf(db, event.id)), seats.length);
  return {
    id: event.id,
    external_id: event.externalId,
    seller: (await readSeller(db, event.sellerId)).externalId,
    name: event.name,
    state: event.state,
    currency: event.currency,
    starts_at: event.startsAt,
    sales_start_at: event.salesStartAt,
    sales_end_at: event.salesEndAt,
    max_per_order: event.maxPerOrder,
    ticket_types: seats.map(({ productId, capacity, held, sold }) => {
      const { sku, active, terms, prices } = one(listings.filter(({ id }) => id === productId));
      return {
        sku,
        name: terms.description ?? terms.name,
        unit_amount_minor: one(prices).unitAmountMinor,
        capacity,
        held,
        sold,
        available: active ? capacity - held - sold : 0,
      };
    }),
  };
}
