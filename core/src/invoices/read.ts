import { Refusal, type TokenHolder } from "@moneyspine/contract";
import { Invoice, InvoiceFacts, type invoiceFilters } from "@moneyspine/contract/api";
import { customers, invoices, orders, sellers } from "@moneyspine/db";
import { and, desc, eq, inArray, type SQL } from "drizzle-orm";
import type { z } from "zod";
import { ordersHeldBy } from "../orders/order.ts";
import { listPage, type ListSource } from "../platform/database/list.ts";
import { matches, type Page } from "../platform/database/paging.ts";
import type { Queries } from "../platform/database/pool.ts";
import { asWritten } from "../platform/json.ts";

export type InvoiceFilters = z.output<typeof invoiceFilters>;

/** Newest first. */
export async function readInvoices(db: Queries, where: SQL | undefined): Promise<Invoice[]> {
  const rows = await db.select({ document: invoices.document }).from(invoices).where(where).orderBy(desc(invoices.id));
  return rows.map(({ document }) => Invoice.parse(document));
}

/** One outside `visible` is reported exactly as one that does not exist. */
export async function readInvoice(db: Queries, id: string, visible?: SQL): Promise<Invoice> {
  const [invoice] = await readInvoices(db, and(eq(invoices.id, id), visible));
  if (!invoice) throw new Refusal("not_found", `There is no invoice ${id}.`);
  return invoice;
}

export const ofBuyer = (db: Queries, holder: TokenHolder) =>
  inArray(
    invoices.orderId,
    db
      .select({ id: orders.id })
      .from(orders)
      .leftJoin(customers, eq(customers.id, orders.customerId))
      .where(ordersHeldBy(holder)),
  );

export const ofSeller = (db: Queries, externalId: string) =>
  inArray(invoices.sellerId, db.select({ id: sellers.id }).from(sellers).where(eq(sellers.externalId, externalId)));

export function listInvoices(source: ListSource, query: InvoiceFilters, visible?: SQL): Promise<Page<Invoice>> {
  const { db } = source;
  const { customer, seller } = query;
  const filters = [
    visible,
    matches(invoices.orderId, query.order_id),
    matches(invoices.type, query.type),
    matches(invoices.subject, query.subject),
    matches(invoices.number, query.number),
    customer === undefined ? undefined : ofBuyer(db, { type: "customer", externalId: customer }),
    seller === undefined ? undefined : ofSeller(db, seller),
  ];
  return listPage(source, query, {
    id: invoices.id,
    time: invoices.issuedAt,
    filters,
    read: (where) => readInvoices(db, where),
  });
}

export const invoicesOfOrders = async (db: Queries, orderIds: string[]) =>
  (await readInvoices(db, inArray(invoices.orderId, orderIds))).map((invoice) =>
    InvoiceFacts.parse(asWritten(invoice)),
  );

/** Every document that the filters choose, a page at a time. Documents never change, so this needs no snapshot. */
export async function* everyInvoice(source: ListSource, filters: InvoiceFilters): AsyncGenerator<Invoice> {
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page: Page<Invoice> = await listInvoices(source, { ...filters, cursor, limit: 100 });
    yield* page.data;
    cursor = page.next_cursor;
  }
}

export const exportInvoices = (db: Queries, ownOrders: SQL) => readInvoices(db, inArray(invoices.orderId, ownOrders));
