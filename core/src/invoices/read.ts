import { Refusal, type TokenHolder } from "@moneyspine/contract";
import { Invoice, type invoiceFilters } from "@moneyspine/contract/api";
import { customers, invoices, orders, sellers } from "@moneyspine/db";
import { and, desc, eq, inArray, sql, type SQL } from "drizzle-orm";
import type { z } from "zod";
import { resolvePeriod, within } from "../ledger/periods/period.ts";
import { ordersHeldBy } from "../orders/order.ts";
import { byId, matches, olderThan, toPage, type Page } from "../platform/database/paging.ts";
import type { Queries } from "../platform/database/pool.ts";
import type { Store } from "../platform/store.ts";

export type InvoiceFilters = z.output<typeof invoiceFilters>;

/** Newest first. */
export async function readInvoices(db: Queries, where: SQL | undefined, limit?: number): Promise<Invoice[]> {
  const all = db.select({ document: invoices.document }).from(invoices).where(where).orderBy(desc(invoices.id));
  return (await (limit === undefined ? all : all.limit(limit))).map(({ document }) => Invoice.parse(document));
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

export async function listInvoices(
  { db, clock }: Store,
  timeZone: string,
  query: InvoiceFilters,
  visible?: SQL,
): Promise<Page<Invoice>> {
  const { customer, seller, limit } = query;
  const period =
    (query.period ?? query.from ?? query.through) && (await resolvePeriod(db, query, timeZone, clock.now()));
  const where = and(
    visible,
    olderThan(invoices.id, query.cursor),
    matches(invoices.orderId, query.order_id),
    matches(invoices.type, query.type),
    matches(invoices.subject, query.subject),
    matches(invoices.number, query.number),
    customer === undefined ? undefined : ofBuyer(db, { type: "customer", externalId: customer }),
    seller === undefined ? undefined : ofSeller(db, seller),
    period ? within(period, sql`${invoices.issuedAt}`) : undefined,
  );
  return toPage(await readInvoices(db, where, limit + 1), limit, byId);
}

/** Every document that the filters choose, a page at a time. Documents never change, so this needs no snapshot. */
export async function* everyInvoice(store: Store, timeZone: string, filters: InvoiceFilters): AsyncGenerator<Invoice> {
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page: Page<Invoice> = await listInvoices(store, timeZone, { ...filters, cursor, limit: 100 });
    yield* page.data;
    cursor = page.next_cursor;
  }
}

export const exportInvoices = (db: Queries, ownOrders: SQL) => readInvoices(db, inArray(invoices.orderId, ownOrders));
