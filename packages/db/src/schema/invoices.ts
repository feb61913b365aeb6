import { invoiceSubjects, invoiceTypes, taxTreatments } from "@moneyspine/contract";
import type { Invoicing } from "@moneyspine/contract/api";
import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  check,
  date,
  foreignKey,
  index,
  integer,
  json,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
} from "drizzle-orm/pg-core";
import { closedSet, currencyCode, instant, minor } from "./columns.ts";
import { orderId, orders } from "./orders.ts";
import { sellers } from "./parties.ts";

/** Invoicing is off until its one row is there. */
export const invoicing = pgTable(
  "invoicing",
  { onlyRow: boolean("only_row").primaryKey().default(true), terms: jsonb("terms").$type<Invoicing>().notNull() },
  (t) => [check("invoicing_one_row", sql`${t.onlyRow}`)],
);

/** `platform`, or a seller's id. Each issuer has one series of numbers. */
const issuer = () => text("issuer").notNull();

/** The orders whose money has moved since their issuer's last document for them. */
export const invoiceQueue = pgTable(
  "invoice_queue",
  { id: text("id").primaryKey(), issuer: issuer(), orderId: orderId(), dueAt: instant("due_at").notNull() },
  (t) => [
    index("invoice_queue_due").on(t.dueAt),
    index("invoice_queue_by_issuer").on(t.issuer, t.id),
    index("invoice_queue_by_order").on(t.orderId),
  ],
);

/** Our own invoices and credit notes. Stripe's are in `stripe_invoices`. */
export const invoices = pgTable(
  "invoices",
  {
    id: text("id").primaryKey(),
    issuer: issuer(),
    sequence: integer("sequence").notNull(),
    /** With its foreign key, a number cannot exist without the one before it. */
    previous: integer("previous").generatedAlwaysAs(sql`NULLIF(sequence - 1, 0)`),
    number: text("number").notNull(),
    type: text("type", { enum: invoiceTypes }).notNull(),
    subject: text("subject", { enum: invoiceSubjects }).notNull(),
    /** The seller in whose name it is, or whose commission it bills. */
    sellerId: text("seller_id").references(() => sellers.id),
    orderId: text("order_id").references(() => orders.id),
    /** The ledger transaction of the sale, or of what went back. */
    transactionId: bigint("transaction_id", { mode: "bigint" }),
    /** The first day of the commission's month. */
    month: date("month"),
    monthEndsAt: instant("month_ends_at"),
    /** As the API writes it. It is `json`, which keeps the text exactly. */
    document: json("document").notNull(),
    issuedAt: instant("issued_at").notNull(),
  },
  (t) => [
    closedSet("invoices", t.type, invoiceTypes),
    closedSet("invoices", t.subject, invoiceSubjects),
    check("invoices_numbered_from_one", sql`${t.sequence} >= 1`),
    unique("invoices_one_per_number").on(t.issuer, t.sequence),
    foreignKey({ name: "invoices_no_gap", columns: [t.issuer, t.previous], foreignColumns: [t.issuer, t.sequence] }),
    unique("invoices_one_per_transaction").on(t.transactionId, t.issuer),
    check(
      "invoices_subject_named",
      sql`CASE ${t.subject} WHEN 'sale' THEN num_nulls(${t.orderId}, ${t.transactionId}) ELSE num_nulls(${t.sellerId}, ${t.month}, ${t.monthEndsAt}) END = 0`,
    ),
    index("invoices_by_order").on(t.orderId),
    index("invoices_by_seller").on(t.sellerId, t.id),
    index("invoices_by_number").on(t.number),
    index("invoices_by_time").on(t.issuedAt),
  ],
);

/** What a commission invoice bills at one rate. A credit note's figures are negative here. */
export const commissionLines = pgTable(
  "commission_lines",
  {
    /** The invoice's id and the line's position. It is the reference of the rounding's ledger transaction. */
    id: text("id").notNull(),
    invoiceId: text("invoice_id")
      .notNull()
      .references(() => invoices.id),
    currency: currencyCode("currency").notNull(),
    taxRatePpm: integer("tax_rate_ppm").notNull(),
    taxCountry: text("tax_country").notNull(),
    taxTreatment: text("tax_treatment", { enum: taxTreatments }).notNull(),
    totalMinor: minor("total_minor").notNull(),
    taxMinor: minor("tax_minor").notNull(),
    /** The tax on the month's total, less the sum of the tax that was booked order by order. */
    roundingMinor: minor("rounding_minor").notNull(),
  },
  (t) => [
    primaryKey({ name: "commission_lines_pkey", columns: [t.id] }),
    closedSet("commission_lines", t.taxTreatment, taxTreatments),
    index("commission_lines_by_invoice").on(t.invoiceId),
  ],
);
