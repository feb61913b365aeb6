import * as vocabulary from "@moneyspine/contract";
import { sql } from "drizzle-orm";
import { boolean, check, index, integer, pgTable, text, unique } from "drizzle-orm/pg-core";
import { products } from "./catalog.ts";
import { closedSet, currencyCode, instant, minor } from "./columns.ts";
import { orderId } from "./orders.ts";
import { sellerId, sellers } from "./parties.ts";
import { refunds } from "./refunds.ts";

export const feeSchedules = pgTable(
  "fee_schedules",
  {
    currency: currencyCode("currency").notNull(),
    /** Null for every seller who has none of their own. */
    sellerId: text("seller_id").references(() => sellers.id),
    ratePpm: integer("rate_ppm").notNull(),
    fixedMinor: minor("fixed_minor").notNull(),
    capMinor: minor("cap_minor").notNull(),
    minimumPriceMinor: minor("minimum_price_minor").notNull(),
    /** The VAT inside the fee. */
    taxRatePpm: integer("tax_rate_ppm"),
    taxCountry: text("tax_country"),
  },
  (t) => [
    unique("fee_schedules_one_each").on(t.currency, t.sellerId).nullsNotDistinct(),
    check(
      "fee_schedules_not_negative",
      sql`LEAST(${t.ratePpm}, ${t.fixedMinor}, ${t.capMinor}, ${t.minimumPriceMinor}) >= 0`,
    ),
  ],
);

export const ticketedEvents = pgTable(
  "ticketed_events",
  {
    id: text("id").primaryKey(),
    externalId: text("external_id").notNull().unique(),
    sellerId: sellerId(),
    name: text("name").notNull(),
    currency: currencyCode("currency").notNull(),
    state: text("state", { enum: vocabulary.ticketedEventStates }).notNull(),
    startsAt: instant("starts_at").notNull(),
    salesStartAt: instant("sales_start_at"),
    salesEndAt: instant("sales_end_at").notNull(),
    maxPerOrder: integer("max_per_order").notNull(),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    closedSet("ticketed_events", t.state, vocabulary.ticketedEventStates),
    index("ticketed_events_cancelling")
      .on(t.id)
      .where(sql`${t.state} = 'cancelling'`),
  ],
);

const eventId = () =>
  text("event_id")
    .notNull()
    .references(() => ticketedEvents.id);

/** The seats of one product of the kind `ticket`. */
export const ticketTypes = pgTable(
  "ticket_types",
  {
    productId: text("product_id")
      .primaryKey()
      .references(() => products.id),
    eventId: eventId(),
    capacity: integer("capacity").notNull(),
    held: integer("held").notNull().default(0),
    sold: integer("sold").notNull().default(0),
    /** False once the event no longer names it. Its tickets stay good. */
    listed: boolean("listed").notNull().default(true),
    /** Kept here too, so that the row lock that takes a seat also sees a cancellation. */
    cancelled: boolean("cancelled").notNull().default(false),
  },
  (t) => [
    check(
      "ticket_types_never_oversold",
      sql`${t.held} >= 0 AND ${t.sold} >= 0 AND ${t.held} + ${t.sold} <= ${t.capacity}`,
    ),
    index("ticket_types_by_event").on(t.eventId),
  ],
);

export const tickets = pgTable(
  "tickets",
  {
    id: text("id").primaryKey(),
    orderId: orderId(),
    position: integer("position").notNull(),
    productId: text("product_id")
      .notNull()
      .references(() => ticketTypes.productId),
    code: text("code").notNull().unique(),
    voidedBy: text("voided_by", { enum: vocabulary.reversalCauses }),
    checkedInAt: instant("checked_in_at"),
  },
  (t) => [
    closedSet("tickets", t.voidedBy, vocabulary.reversalCauses),
    index("tickets_by_order").on(t.orderId),
    index("tickets_by_type").on(t.productId, t.id),
  ],
);

/** What became of each order of a cancelled event. */
export const cancellationResults = pgTable(
  "cancellation_results",
  {
    orderId: orderId().primaryKey(),
    eventId: eventId(),
    outcome: text("outcome", { enum: vocabulary.cancellationOutcomes }).notNull(),
    refundId: text("refund_id").references(() => refunds.id),
    detail: text("detail"),
  },
  (t) => [
    closedSet("cancellation_results", t.outcome, vocabulary.cancellationOutcomes),
    index("cancellation_results_by_event").on(t.eventId, t.orderId),
  ],
);
