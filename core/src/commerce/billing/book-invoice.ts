import { orderLines, orders, revenueSchedules, stripeInvoices } from "@moneyspine/db";
import { least, money, noShares } from "@moneyspine/money";
import { and, desc, eq, gt } from "drizzle-orm";
import { accounts } from "../../ledger/accounts/chart.ts";
import { deferRevenue, movePeriod } from "../../ledger/deferrals/schedule.ts";
import { opposite, signedLeg } from "../../ledger/posting/legs.ts";
import { activeInvoicing, customerAsRecipient } from "../../orders/invoicing.ts";
import type { OrderKind } from "../../orders/kind.ts";
import { reversalLegs, saleLegs } from "../../orders/legs.ts";
import { readOrder } from "../../orders/order.ts";
import { insertPayment } from "../../orders/payment.ts";
import { settleOrder } from "../../orders/settle.ts";
import type { Payments } from "../../payments/context.ts";
import type { Customer } from "../../platform/customers/customer.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import { countRows } from "../../platform/database/sums.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { InvoiceSnapshot } from "../../stripe/invoices.ts";
import type { Plan } from "../subscriptions/subscription.ts";
import { bookCredit, creditedMinor, queueCreditNote, withdrawOverlap } from "./credits.ts";

/** The line of an invoice that Stripe Billing has been paid. What the customer may use follows Stripe, not the order. */
export const invoiceKind: OrderKind = {
  price: () => Promise.reject(new Error("An invoice is booked as Stripe priced it")),
  reserve: async () => {},
  release: async () => {},
  settle: async (_tx, order, lines) => [
    signedLeg(accounts.stripeCustomerCredit, money(order.offsetMinor, order.currency)),
    ...lines.flatMap(saleLegs),
  ],
  creditedMinor,
  async reverse(tx, order, reversal) {
    await withdrawOverlap(tx, order);
    return reversalLegs(reversal);
  },
  async restore(tx, order, reversal) {
    await withdrawOverlap(tx, order);
    return opposite(reversalLegs(reversal));
  },
};

interface Billed {
  customer: Customer;
  subscriptionId: string;
  plan: Plan;
}

/** Books a paid invoice of a locked customer, once. It is a fact, so neither maintenance nor any limit is asked. */
export async function bookInvoice(payments: Payments, tx: Tx, billed: Billed, invoice: InvoiceSnapshot): Promise<void> {
  const { id, total, tax, charge } = invoice;
  const { currency } = total;
  if ((await idsWhere(tx, stripeInvoices.id, eq(stripeInvoices.id, id))).length > 0) return;

  const { subscriptionId } = billed;
  const isCredit = total.amountMinor < 0n;
  const creditedOrderId = isCredit ? await lastOrderIfInvoiced(tx, subscriptionId) : null;
  const orderId = total.amountMinor > 0n || charge ? await settleAsOrder(payments, tx, billed, invoice) : null;
  await tx
    .insert(stripeInvoices)
    .values({ id, subscriptionId, orderId, creditedOrderId, currency, totalMinor: total.amountMinor, ...tax });

  // The unused time of earlier invoices pays toward a new plan, and so is earned in that plan's period.
  const { chargedPeriod, paidAt: effectiveAt } = invoice;
  if (chargedPeriod && invoice.returnsTime) await movePeriod(tx, subscriptionId, chargedPeriod);
  const period = chargedPeriod ?? invoice.servicePeriod;
  if (period && (isCredit ? await isDeferred(tx, subscriptionId) : payments.settings.DEFER_REVENUE)) {
    const source = { sourceId: isCredit ? id : (orderId ?? id), position: 0, followsId: subscriptionId };
    await deferRevenue(tx, {
      ...source,
      currency,
      revenueMinor: total.amountMinor - tax.taxMinor,
      ...period,
      effectiveAt,
    });
  }

  if (!isCredit) return;
  await bookCredit(tx, subscriptionId, invoice);
  queueCreditNote(tx, creditedOrderId);
}

/** A credit is deferred only against revenue that is. */
const isDeferred = async (tx: Tx, subscriptionId: string) =>
  (await countRows(
    tx,
    revenueSchedules,
    and(eq(revenueSchedules.followsId, subscriptionId), gt(revenueSchedules.endsAt, tx.now)),
  )) > 0;

/** The order whose invoice a credit corrects. One from before invoicing was on has none. */
async function lastOrderIfInvoiced(tx: Tx, subscriptionId: string): Promise<string | null> {
  const [last] = await tx
    .select({ id: orders.id, invoiced: orders.invoiced })
    .from(stripeInvoices)
    .innerJoin(orders, eq(orders.id, stripeInvoices.orderId))
    .where(and(eq(stripeInvoices.subscriptionId, subscriptionId), gt(stripeInvoices.totalMinor, 0n)))
    .orderBy(desc(orders.paidAt), desc(orders.id))
    .limit(1);
  return last?.invoiced ? last.id : null;
}

async function settleAsOrder(
  payments: Payments,
  tx: Tx,
  { customer, subscriptionId, plan }: Billed,
  { id: invoiceId, total, tax, charge, servicePeriod, paidAt }: InvoiceSnapshot,
): Promise<string> {
  const { currency } = total;
  const grossMinor = total.amountMinor > 0n ? total.amountMinor : 0n;
  const taxMinor = tax.taxMinor > 0n ? least(tax.taxMinor, grossMinor) : 0n;
  const amounts = { currency, subtotalMinor: grossMinor, discountMinor: 0n };
  const id = tx.newId("ord");
  const invoiced = (await activeInvoicing(tx)) !== undefined;

  await tx.insert(orders).values({
    id,
    customerId: customer.id,
    idempotencyKey: `invoice:${invoiceId}`,
    requestHash: "",
    state: "pending",
    provider: charge?.provider,
    ...amounts,
    lineCount: 1,
    walletMinor: 0n,
    externalMinor: grossMinor,
    offsetMinor: grossMinor - (charge?.amount.amountMinor ?? 0n),
    reference: invoiceId,
    metadata: { subscription: subscriptionId },
    buyerEmail: customer.email,
    buyerCountry: tax.taxCountry,
    ...(invoiced && customerAsRecipient(customer)),
    invoiced,
    createInvoice: false,
    allowDelayedPayment: true,
    expiresAt: tx.now,
    createdAt: tx.now,
    updatedAt: tx.now,
  });
  await tx.insert(orderLines).values({
    orderId: id,
    position: 0,
    kind: "invoice",
    productVersionId: plan.versionId,
    sku: plan.sku,
    name: invoiced ? plan.name : plan.tier,
    quantity: 1,
    unitAmountMinor: grossMinor,
    ...amounts,
    ...tax,
    ...noShares,
    taxLiable: "platform",
    taxMinor,
    taxLegMinor: taxMinor,
    platformLegMinor: grossMinor - taxMinor,
    serviceStartsAt: servicePeriod?.startsAt,
    serviceEndsAt: servicePeriod?.endsAt,
  });

  const payment =
    charge &&
    (await insertPayment(tx, {
      orderId: id,
      provider: charge.provider,
      providerChargeId: charge.chargeId,
      ...charge.amount,
      receiptUrl: charge.receiptUrl,
      invoiceId,
      paidAt,
    }));
  await settleOrder(payments, tx, await readOrder(tx, id), payment ?? null, paidAt);
  return id;
}
