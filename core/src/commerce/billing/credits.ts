import { creditWithdrawals, invoiceCredits, orderLines, stripeInvoices } from "@moneyspine/db";
import { money, shareHalfUp, sumOver, takeInOrder, totalOf } from "@moneyspine/money";
import { and, desc, eq, gt, sql, type SQL } from "drizzle-orm";
import { accounts } from "../../ledger/accounts/chart.ts";
import { changeRevenue } from "../../ledger/deferrals/schedule.ts";
import { signedLeg } from "../../ledger/posting/legs.ts";
import { post } from "../../ledger/posting/post.ts";
import { queueInvoices } from "../../orders/invoicing.ts";
import { readOrder, type Order } from "../../orders/order.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { isExactAtStripe } from "../../stripe/amounts.ts";
import type { InvoiceSnapshot } from "../../stripe/invoices.ts";

/**
 * An invoice below zero gives an earlier order's unused time back as credit at Stripe. Stripe does that whether or not the
 * order's money has gone back too, and refunds and chargebacks ignore the credit. So whichever comes second, the amount by
 * which they pass what was paid is withdrawn from the credit.
 */

/** Gives credit, or with negative amounts takes it away. */
function postCredit(tx: Tx, id: string, currency: string, grossMinor: bigint, taxMinor: bigint, effectiveAt: Date) {
  return post(tx, { type: "invoice_credit", reference: { type: "invoice", id }, effectiveAt }, [
    signedLeg(accounts.sales, money(grossMinor - taxMinor, currency)),
    signedLeg(accounts.taxPayable, money(taxMinor, currency)),
    signedLeg(accounts.stripeCustomerCredit, money(-grossMinor, currency)),
  ]);
}

/** Books a locked customer's invoice below zero against the orders whose time it covers, the newest first. */
export async function bookCredit(tx: Tx, subscriptionId: string, invoice: InvoiceSnapshot): Promise<void> {
  const { id: invoiceId, total, tax, paidAt, servicePeriod } = invoice;
  await postCredit(tx, invoiceId, total.currency, -total.amountMinor, -tax.taxMinor, paidAt);

  const running = await tx
    .select({ orderId: orderLines.orderId, paidMinor: stripeInvoices.totalMinor })
    .from(stripeInvoices)
    .innerJoin(orderLines, eq(orderLines.orderId, stripeInvoices.orderId))
    .where(
      and(
        eq(stripeInvoices.subscriptionId, subscriptionId),
        gt(stripeInvoices.totalMinor, 0n),
        gt(orderLines.serviceEndsAt, servicePeriod?.startsAt ?? paidAt),
      ),
    )
    .orderBy(desc(orderLines.serviceStartsAt), desc(orderLines.orderId));
  const candidates = [];
  for (const { orderId, paidMinor } of running)
    candidates.push({ orderId, roomMinor: paidMinor - (await creditedMinor(tx, orderId)) });

  for (const { item, amountMinor } of takeInOrder(-total.amountMinor, candidates, ({ roomMinor }) => roomMinor)) {
    await tx.insert(invoiceCredits).values({ invoiceId, orderId: item.orderId, amountMinor });
    await withdrawOverlap(tx, await readOrder(tx, item.orderId));
  }
}

const creditsOf = (db: Queries, orderId: string) =>
  db
    .select({ invoice: stripeInvoices, amountMinor: invoiceCredits.amountMinor })
    .from(invoiceCredits)
    .innerJoin(stripeInvoices, eq(stripeInvoices.id, invoiceCredits.invoiceId))
    .where(eq(invoiceCredits.orderId, orderId))
    .orderBy(invoiceCredits.invoiceId);

/** How much of an order Stripe has given back as credit. */
export const creditedMinor = async (db: Queries, orderId: string) => totalOf(await creditsOf(db, orderId));

/** Makes what is withdrawn of an order's credit match what has gone back twice. It is booked here and sent by the job. */
export async function withdrawOverlap(tx: Tx, order: Order): Promise<void> {
  const { id: orderId, currency } = order;
  const credits = await creditsOf(tx, orderId);
  if (credits.length === 0) return;
  const earlier = await tx.select().from(creditWithdrawals).where(eq(creditWithdrawals.orderId, orderId));

  let overlapMinor = order.refundedMinor + order.disputedMinor + totalOf(credits) - order.subtotalMinor;
  while (overlapMinor > 0n && !isExactAtStripe(money(overlapMinor, currency))) overlapMinor -= 1n;
  const parts = overlapMinor > 0n ? takeInOrder(overlapMinor, credits, (credit) => credit.amountMinor) : [];

  for (const credit of credits) {
    const { id: invoiceId, totalMinor, taxMinor: invoiceTaxMinor } = credit.invoice;
    const dueMinor = parts.find(({ item }) => item === credit)?.amountMinor ?? 0n;
    const before = earlier.filter((withdrawal) => withdrawal.invoiceId === invoiceId);
    const amountMinor = dueMinor - totalOf(before);
    if (amountMinor === 0n) continue;
    // The tax on a credit is above zero if the time that it charges for has a higher rate than the time that it returns.
    const sign = invoiceTaxMinor < 0n ? 1n : -1n;
    const dueTaxMinor = sign * shareHalfUp(-sign * invoiceTaxMinor, dueMinor, -totalMinor);
    const taxMinor = dueTaxMinor - sumOver(before, (withdrawal) => withdrawal.taxMinor);
    const id = tx.newId("cwd");
    await tx
      .insert(creditWithdrawals)
      .values({ id, invoiceId, orderId, amountMinor, taxMinor, checkAt: tx.now, createdAt: tx.now });
    await postCredit(tx, id, currency, -amountMinor, -taxMinor, tx.now);
    await changeRevenue(tx, invoiceId, [{ position: 0, revenueMinor: amountMinor - taxMinor }]);
    queueCreditNote(tx, credit.invoice.creditedOrderId);
  }
}

export function queueCreditNote(tx: Tx, creditedOrderId: string | null): void {
  if (creditedOrderId !== null)
    queueInvoices(tx, { id: creditedOrderId, invoiced: true }, [{ taxLiable: "platform", sellerId: null }]);
}

/** Each credit, which is negative, and each withdrawal, with its ledger transaction. `chosen` is a condition on `header` and `credit`. */
export const billingCredits = (chosen: SQL) => sql`
  SELECT header.id AS transaction_id, header.effective_at, coalesce(header.moved_from, header.effective_at) AS happened_at, credit.*
  FROM ledger_transactions AS header JOIN (
    SELECT id, total_minor, tax_minor, ${creditTerms} FROM stripe_invoices WHERE total_minor < 0
    UNION ALL
    SELECT taken.id, taken.amount_minor, taken.tax_minor, ${creditTerms}
    FROM credit_withdrawals AS taken JOIN stripe_invoices ON stripe_invoices.id = invoice_id
  ) AS credit ON credit.id = header.reference_id
  WHERE header.type = 'invoice_credit' AND ${chosen}`;

const creditTerms = sql`subscription_id, credited_order_id, currency, tax_country, tax_rate_ppm, tax_treatment`;
