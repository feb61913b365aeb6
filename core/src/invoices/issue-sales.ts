import type { Invoice, Invoicing } from "@moneyspine/contract/api";
import { invoiceQueue, invoices, orders } from "@moneyspine/db";
import { and, eq } from "drizzle-orm";
import { readSeller, type Seller } from "../marketplace/sellers/seller.ts";
import { platformIssuer, readInvoicing } from "../orders/invoicing.ts";
import { readOrders } from "../orders/order.ts";
import { addSeconds, hourSeconds } from "../platform/clock.ts";
import { byId, isAnyOf } from "../platform/database/paging.ts";
import { one } from "../platform/database/pool.ts";
import type { Tx } from "../platform/database/transaction.ts";
import type { Store } from "../platform/store.ts";
import { canIssue, groupsOf, partyOf } from "./document.ts";
import { askForDetails, combined, type Outcome } from "./outcome.ts";
import { readInvoices } from "./read.ts";
import { saleDocument, type Letterhead } from "./sale-document.ts";
import { undocumentedPostings } from "./sale-postings.ts";
import { lockSeries } from "./series.ts";

const ordersPerCommit = 100;

export const platformLetterhead = (terms: Invoicing): Letterhead => ({
  issuer: partyOf(terms.legal_details),
  issued_by: null,
  footer: terms.footer ?? null,
});

const sellerLetterhead = (terms: Invoicing, { legalDetails }: Seller): Letterhead | undefined =>
  canIssue(legalDetails)
    ? { issuer: partyOf(legalDetails), issued_by: terms.legal_details.name, footer: null }
    : undefined;

/** Issues the documents of the orders in one issuer's queue, oldest first. */
export async function issueSales(
  store: Store,
  timeZone: string,
  issuer: string,
  maxOrders = Infinity,
): Promise<Outcome> {
  const batches = [];
  do batches.push(await store.transact((tx) => issueBatch(tx, timeZone, issuer)));
  while (batches.at(-1)?.isFull && batches.length * ordersPerCommit < maxOrders);
  return combined(batches);
}

async function issueBatch(tx: Tx, timeZone: string, issuer: string): Promise<Outcome & { isFull?: boolean }> {
  const terms = await readInvoicing(tx);
  if (!terms) throw new Error("An order waits for its invoice, and the platform's legal details are gone");
  const issue = await lockSeries(tx, issuer, terms, timeZone);
  const isOwn = eq(invoiceQueue.issuer, issuer);

  const seller = issuer === platformIssuer ? undefined : await readSeller(tx, issuer);
  const letterhead = seller ? sellerLetterhead(terms, seller) : platformLetterhead(terms);
  if (!letterhead) {
    await tx
      .update(invoiceQueue)
      .set({ dueAt: addSeconds(tx.now, hourSeconds) })
      .where(isOwn);
    return askForDetails(tx, await readSeller(tx, issuer));
  }

  // The queue is read first, so every posting that it stands for is seen below.
  const queued = await tx.select().from(invoiceQueue).where(isOwn).orderBy(invoiceQueue.id).limit(ordersPerCommit);
  const orderIds = [...new Set(queued.map((row) => row.orderId))];
  const ordersById = Map.groupBy(await readOrders(tx, isAnyOf(orders.id, orderIds), ordersPerCommit), byId);
  const earlier = await readInvoices(tx, and(isAnyOf(invoices.orderId, orderIds), eq(invoices.issuer, issuer)));
  // The list runs newest first, so each order is left with its first document.
  const originals = new Map<string | null, Invoice>(earlier.map((invoice) => [invoice.order_id, invoice]));

  let issuedCount = 0;
  for (const postings of groupsOf(await undocumentedPostings(tx, issuer, orderIds), (row) =>
    String(row.transactionId),
  )) {
    const { orderId, transactionId } = postings[0];
    const order = one(ordersById.get(orderId) ?? []);
    const original = originals.get(orderId);
    const content = saleDocument(order, postings, { letterhead, original, timeZone });
    if (content.total_minor === 0n && content.tax_minor === 0n) continue;
    const about = { customer: order.customerExternalId, seller: seller?.externalId ?? null };
    const issued = await issue({ content, about, transactionId, sellerId: seller?.id });
    originals.set(orderId, original ?? issued);
    issuedCount += 1;
  }
  await tx.delete(invoiceQueue).where(isAnyOf(invoiceQueue.id, queued.map(byId)));
  return { issuedCount, waitingFor: [], isFull: queued.length === ordersPerCommit };
}
