import * as vocabulary from "@moneyspine/contract";
import { sql } from "drizzle-orm";
import { boolean, check, index, pgTable, text } from "drizzle-orm/pg-core";
import { closedSet, currencyCode, instant, minor } from "./columns.ts";

/** What Stripe made at our request, and this database has no record of asking for. */
export const lostObjects = pgTable(
  "lost_objects",
  {
    id: text("id").primaryKey(),
    type: text("type", { enum: vocabulary.lostObjectTypes }).notNull(),
    /** The row and the order that its metadata names. Neither need exist. */
    rowId: text("row_id"),
    orderId: text("order_id"),
    paymentIntentId: text("payment_intent_id"),
    stripeCustomerId: text("stripe_customer_id"),
    currency: currencyCode("currency").notNull(),
    amountMinor: minor("amount_minor").notNull(),
    createdAt: instant("created_at").notNull(),
    foundAt: instant("found_at").notNull(),
    /** While any is null, no money is sent. */
    resumedAt: instant("resumed_at"),
  },
  (t) => [
    closedSet("lost_objects", t.type, vocabulary.lostObjectTypes),
    index("lost_objects_holding")
      .on(t.foundAt)
      .where(sql`${t.resumedAt} IS NULL`),
    index("lost_objects_by_order").on(t.orderId),
  ],
);

/** Stripe's balance transactions before this time have been looked through for lost objects. A restore takes it back too. */
export const restoreWatch = pgTable(
  "restore_watch",
  {
    onlyRow: boolean("only_row").primaryKey().default(true),
    checkedUntil: instant("checked_until").notNull(),
  },
  (t) => [check("restore_watch_one_row", sql`${t.onlyRow}`)],
);
