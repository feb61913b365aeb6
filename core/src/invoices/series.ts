import { InvoiceFacts, type Invoice, type Invoicing } from "@moneyspine/contract/api";
import { invoices } from "@moneyspine/db";
import { eq, max } from "drizzle-orm";
import { platformIssuer } from "../orders/invoicing.ts";
import { one } from "../platform/database/pool.ts";
import { appendRow } from "../platform/database/rows.ts";
import { lockName, type Tx } from "../platform/database/transaction.ts";
import { dayAt } from "../platform/days.ts";
import { asWritten } from "../platform/json.ts";
import { publishEvent } from "../platform/webhooks/publish.ts";

type Row = typeof invoices.$inferInsert;

export interface Draft extends Pick<Row, "sellerId" | "transactionId" | "month" | "monthEndsAt"> {
  content: Omit<Invoice, "id" | "number" | "issued_at" | "issued_on">;
  /** The shop's ids, for the event. */
  about: { customer: string | null; seller: string | null };
}

export type Issue = (draft: Draft) => Promise<Invoice>;

/**
 * Locks an issuer's series, and returns the function that adds to it. A number is taken by the row that bears it, so a
 * rollback or a crash leaves no gap.
 */
export async function lockSeries(tx: Tx, issuer: string, terms: Invoicing, timeZone: string): Promise<Issue> {
  lockName(tx, `invoices:${issuer}`);
  const { last } = one(
    await tx
      .select({ last: max(invoices.sequence) })
      .from(invoices)
      .where(eq(invoices.issuer, issuer)),
  );
  const prefix = [terms.number_prefix, ...(issuer === platformIssuer ? [] : [issuer.slice(-6).toUpperCase()])];
  const issuedOn = dayAt(tx.now, timeZone);
  let sequence = last ?? 0;

  return async ({ content, about, ...keys }) => {
    sequence += 1;
    const number = [...prefix, String(sequence).padStart(6, "0")].join("-");
    const invoice = { id: tx.newId("inv"), number, issued_at: tx.now, issued_on: issuedOn, ...content };
    const { id, type, subject, order_id: orderId } = invoice;
    const document = asWritten(invoice);
    appendRow(tx, invoices, {
      ...keys,
      id,
      issuer,
      sequence,
      number,
      type,
      subject,
      orderId,
      document,
      issuedAt: tx.now,
    });
    await publishEvent(tx, "invoice.issued", orderId ?? id, { invoice: InvoiceFacts.parse(document), ...about });
    return invoice;
  };
}
