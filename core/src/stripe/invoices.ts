import type { Money } from "@moneyspine/money";
import type Stripe from "stripe";
import type { ServicePeriod } from "../ledger/deferrals/schedule.ts";
import { fromUnixSeconds } from "../platform/clock.ts";
import { fromStripe, nearestFromStripe } from "./amounts.ts";
import { call, listAll, nullIfMissing } from "./call.ts";
import { stripeId } from "./fields.ts";
import { readCapturedCharge, type CapturedCharge } from "./payment-intents.ts";
import type { Runtime } from "./runtime.ts";
import { readInvoiceTax, taxRateReader, type StatedTax } from "./taxes.ts";

/** A paid invoice, reduced to what the books need. */
export interface InvoiceSnapshot {
  id: string;
  total: Money;
  tax: StatedTax & { taxInclusive: boolean };
  /** The money that really came for it, by card or outside Stripe. The customer's balance covers any difference. */
  charge: (CapturedCharge & { provider: "stripe" | "manual" }) | undefined;
  servicePeriod: ServicePeriod | undefined;
  /** The same for the lines that charge, without those that give unused time back. */
  chargedPeriod: ServicePeriod | undefined;
  returnsTime: boolean;
  paidAt: Date;
}

const paidAtOf = (invoice: Stripe.Invoice) => fromUnixSeconds(invoice.status_transitions.paid_at ?? invoice.created);

/** A subscription's invoices, oldest first. `read` takes more calls, so it is for those that are not booked yet. */
export async function listInvoices(runtime: Runtime, subscription: string) {
  const invoices = await listAll(runtime, (sdk, paging) => sdk.v1.invoices.list({ subscription, ...paging }));
  return invoices.map((invoice) => ({
    id: invoice.id,
    paidAt: invoice.status === "paid" ? paidAtOf(invoice) : null,
    unpaidSince:
      invoice.status === "open" ? fromUnixSeconds(invoice.status_transitions.finalized_at ?? invoice.created) : null,
    read: () => readInvoice(runtime, invoice),
  }));
}

export async function findUnpaidInvoice(runtime: Runtime, subscription: string): Promise<string | undefined> {
  return (await call(runtime, (sdk) => sdk.v1.invoices.list({ subscription, status: "open", limit: 1 }))).data[0]?.id;
}

export async function subscriptionOfInvoice(runtime: Runtime, id: string): Promise<string | null> {
  const invoice = await call(runtime, (sdk) => sdk.v1.invoices.retrieve(id)).catch(nullIfMissing);
  return stripeId(invoice?.parent?.subscription_details?.subscription);
}

export async function invoiceOfPaymentIntent(runtime: Runtime, id: string): Promise<string | null> {
  const payment = { type: "payment_intent", payment_intent: id } as const;
  return stripeId((await call(runtime, (sdk) => sdk.v1.invoicePayments.list({ payment, limit: 1 }))).data[0]?.invoice);
}

function periodOf(lines: readonly Stripe.InvoiceLineItem[]): ServicePeriod | undefined {
  const periods = lines.map((line) => line.period).filter(({ start, end }) => start < end);
  if (periods.length === 0) return undefined;
  return {
    startsAt: fromUnixSeconds(Math.min(...periods.map(({ start }) => start))),
    endsAt: fromUnixSeconds(Math.max(...periods.map(({ end }) => end))),
  };
}

const taxesOn = (lines: readonly Stripe.InvoiceLineItem[]) => lines.flatMap((line) => line.taxes ?? []);

const ratesOn = (lines: readonly Stripe.InvoiceLineItem[]) =>
  [...new Set(taxesOn(lines).map((tax) => stripeId(tax.tax_rate_details?.tax_rate) ?? ""))].toSorted().join();

const sumOf = (parts: readonly { amount: number }[]) => parts.reduce((total, { amount }) => total + amount, 0);

/**
 * An order has one tax rate. So an invoice that returns unused time at one rate and charges at another is read as two:
 * first a credit, and then an invoice which that credit helps to pay.
 */
async function readInvoice(runtime: Runtime, invoice: Stripe.Invoice): Promise<InvoiceSnapshot[]> {
  const lines = invoice.lines.data;
  const charged = lines.filter((line) => line.amount > 0);
  const returned = lines.filter((line) => line.amount < 0);
  const readRate = taxRateReader(runtime);
  const charge = await readInvoicePayment(runtime, invoice);
  const part = async (
    id: string,
    own: typeof lines,
    total: number,
    taxes: Stripe.Invoice["total_taxes"] = taxesOn(own),
  ) => ({
    id,
    total: nearestFromStripe(total, invoice.currency),
    tax: await readInvoiceTax({ ...invoice, total, total_taxes: taxes }, readRate),
    charge: id === invoice.id ? charge : undefined,
    servicePeriod: periodOf(own),
    chargedPeriod: periodOf(charged),
    returnsTime: returned.length > 0,
    paidAt: paidAtOf(invoice),
  });
  if (invoice.lines.has_more || charged.length === 0 || returned.length === 0 || ratesOn(returned) === ratesOn(charged))
    return [await part(invoice.id, lines, invoice.total, invoice.total_taxes)];

  const returnedTotal =
    sumOf(returned) -
    sumOf(returned.flatMap((line) => line.discount_amounts ?? [])) +
    sumOf(taxesOn(returned).filter((tax) => tax.tax_behavior === "exclusive"));
  return [
    await part(`${invoice.id}_returned`, returned, returnedTotal),
    await part(invoice.id, charged, invoice.total - returnedTotal),
  ];
}

async function readInvoicePayment(runtime: Runtime, invoice: Stripe.Invoice): Promise<InvoiceSnapshot["charge"]> {
  const all = await listAll(runtime, (sdk, paging) => sdk.v1.invoicePayments.list({ invoice: invoice.id, ...paging }));
  const [paid, ...more] = all.filter(({ status, amount_paid: units }) => status === "paid" && units);
  if (more.length > 0) throw new Error(`${invoice.id} was paid in several parts, which is not understood`);
  if (!paid) return undefined;

  const paymentIntentId = stripeId(paid.payment.payment_intent);
  if (paymentIntentId !== null) return { ...(await readCapturedCharge(runtime, paymentIntentId)), provider: "stripe" };
  if (paid.payment.type !== "payment_record")
    throw new Error(`${invoice.id} was paid by a ${paid.payment.type}, which is not understood`);
  const amount = fromStripe(paid.amount_paid ?? 0, invoice.currency);
  return {
    provider: "manual",
    chargeId: invoice.id,
    amount,
    paidAt: paidAtOf(invoice),
    receiptUrl: null,
    invoiceId: null,
    consentAccepted: false,
  };
}
