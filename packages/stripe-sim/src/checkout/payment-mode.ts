import type Stripe from "stripe";
import type { Payer } from "../charges/create.ts";
import { createDraft } from "../invoices/draft.ts";
import { finalizeAsPaid } from "../invoices/finalize.ts";
import { awaitBank, beginAttempt, succeed, type Attempt } from "../payment-intents/attempt.ts";
import { createPaymentIntent } from "../payment-intents/create.ts";
import { createCard } from "../payment-methods/cards.ts";
import type { Billable } from "../world/state.ts";
import { follow, link, type World } from "../world/world.ts";
import { buyerEmail, customerIfAny, requireCustomer } from "./buyer.ts";

type Session = Stripe.Checkout.Session;

export function payOnce(world: World, session: Session, method: Payer["method"]): void {
  const customer = customerIfAny(world, session);
  if (session.amount_total === 0) return invoiceIfWanted(world, session, undefined);
  const saves = world.state.sessionDetails[session.id]?.paymentIntentData.setup_future_usage;
  const attempt = attemptPayment(world, session, { method, card: saves ? createCard(world, customer).id : undefined });
  if (method === "delayed") return awaitBank(world, attempt);
  succeed(world, attempt);
  markPaid(world, session, attempt.intent);
}

/** The PaymentIntent exists only from the buyer's first try, and serves every later one. */
export function attemptPayment(world: World, session: Session, payer: Omit<Payer, "email">): Attempt {
  const total = { amount: Number(session.amount_total), currency: String(session.currency) };
  const intent =
    follow(world, "payment_intent", session.payment_intent) ??
    createPaymentIntent(world, {
      ...total,
      ...world.state.sessionDetails[session.id]?.paymentIntentData,
      customer: session.customer,
      payment_method_types: session.payment_method_types,
    });
  link(world, "checkout.session", session, "payment_intent", intent.id);
  if (typeof session.customer === "string") link(world, "payment_intent", intent, "customer", session.customer);
  return beginAttempt(world, Object.assign(intent, total), { ...payer, email: buyerEmail(world, session) });
}

export function markPaid(world: World, session: Session, intent: Stripe.PaymentIntent): void {
  session.payment_status = "paid";
  invoiceIfWanted(world, session, intent);
}

function invoiceIfWanted(world: World, session: Session, intent: Stripe.PaymentIntent | undefined): void {
  if (!session.invoice_creation?.enabled) return;
  const { description, footer, metadata } = session.invoice_creation.invoice_data;
  const invoice = createDraft(world, {
    customer: requireCustomer(world, session),
    currency: String(session.currency),
    billables: billablesOf(world, session),
    fields: { billing_reason: "manual", collection_method: "send_invoice", description, footer, metadata },
  });
  finalizeAsPaid(world, invoice, intent);
  session.invoice = invoice.id;
}

/** When a test pays the wrong sum, the first line takes the difference, so that the invoice is for what was paid. */
function billablesOf(world: World, session: Session): Billable[] {
  const { lineItems: lines = [], taxRates } = world.state.sessionDetails[session.id] ?? {};
  const difference = lines.reduce((rest, line) => rest - line.amount_total, Number(session.amount_total));
  return lines.map(({ amount_subtotal: amount, description, price, quantity }, index) => ({
    amount: index === 0 ? amount + difference : amount,
    description: String(description),
    period: { start: world.now, end: world.now },
    price: String(price?.id),
    product: price?.product as string,
    proration: false,
    quantity: Number(quantity),
    taxRates: taxRates?.[index],
    unitAmount: price?.unit_amount ?? null,
  }));
}
