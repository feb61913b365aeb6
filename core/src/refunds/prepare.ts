import { Refusal } from "@moneyspine/contract";
import { refunds } from "@moneyspine/db";
import { formatMoney, money, sumOver, totalOf } from "@moneyspine/money";
import { eq } from "drizzle-orm";
import type { Order } from "../orders/order.ts";
import { arrivedMinor, readPayment, settlingPayment } from "../orders/payment.ts";
import type { Payments } from "../payments/context.ts";
import { isErased } from "../platform/customers/customer.ts";
import { one, type Queries } from "../platform/database/pool.ts";
import { isExpired } from "../wallet/credits.ts";
import { creditToRestore, walletOf } from "../wallet/holds.ts";
import { hasWallet } from "./destination.ts";
import { chargebacksOf } from "./disputes/dispute.ts";
import { creditedSurplusMinor } from "./excess.ts";
import { readRefundableBalances } from "./lines.ts";
import { planRefund, type Plan, type RefundTerms } from "./plan.ts";

export interface RefundSubject {
  /** Pays only what is owed on this payment, and leaves the order's lines alone. */
  paymentId?: string;
}

export const paymentToRefund = (db: Queries, orderId: string, { paymentId }: RefundSubject) =>
  paymentId ? readPayment(db, paymentId) : settlingPayment(db, orderId);

/** Plans a refund against what is stored, with every refusal that comes before the order's kinds are asked. */
export async function prepareRefund(payments: Payments, db: Queries, order: Order, terms: RefundTerms & RefundSubject) {
  const { providers, kinds, clock } = payments;
  if (!terms.paymentId && order.state !== "paid") throw new Refusal("order_not_paid", `The order is ${order.state}.`);
  const payment = await paymentToRefund(db, order.id, terms);
  const earlier = await db.select().from(refunds).where(eq(refunds.orderId, order.id));
  const restoredBeforeMinor = sumOver(earlier, (refund) => refund.restoredMinor);
  const chargebacks = payment ? await chargebacksOf(db, payment.id) : [];
  if (chargebacks.some(({ state }) => state === "open"))
    throw new Refusal("payment_disputed", "A dispute is open. Refund after it has closed.");

  const currency = payment?.currency ?? order.currency;
  const goesBack = terms.destination !== "bank_transfer";
  const provider = goesBack ? (payment?.provider ?? order.provider) : "manual";
  const creditedMinor = (await kinds[one(order.lines).kind].creditedMinor?.(db, order.id)) ?? 0n;
  const canCredit = await hasWallet(db, order);
  // With no wallet to take an odd end, a bank transfer keeps to the card's steps, so that the card can take the rest.
  const stepsOf = canCredit ? provider : (payment?.provider ?? provider);
  let plan = planRefund(
    {
      currency,
      balances: terms.paymentId ? [] : await readRefundableBalances(db, order),
      owedMinor: payment?.owedMinor ?? 0n,
      surplusMinor:
        terms.paymentId || terms.destination === "wallet"
          ? 0n
          : await creditedSurplusMinor(payments, db, order, payment),
      offsetMinor: creditedMinor > order.offsetMinor ? creditedMinor : order.offsetMinor,
      stepMinor: payment ? providers[stepsOf].stepMinor(currency) : 1n,
      hasWallet: canCredit,
      waivedMinor: payment?.waivedMinor ?? 0n,
      walletPartMinor: order.walletMinor - restoredBeforeMinor,
    },
    terms,
  );
  const restored = await creditToRestore(db, order.id, {
    beforeMinor: restoredBeforeMinor,
    amountMinor: plan.restoredMinor,
  });
  if (plan.walletMinor > 0n && (await isErased(db, walletOf(order).customerId))) {
    const bought = restored.filter((credit) => credit.origin === "bought" && !isExpired(credit, clock.now()));
    plan = withoutWallet(plan, totalOf(bought), terms, currency);
  }

  if (goesBack && plan.externalMinor > 0n) {
    if (chargebacks.length > 0)
      throw new Refusal(
        "payment_disputed",
        "Stripe refunds no charge whose dispute was lost. Refund to the wallet or by bank transfer.",
      );
    const live = earlier.filter(
      (refund) => refund.paymentId === payment?.id && refund.provider === provider && refund.state !== "failed",
    );
    if (sumOver([...live, plan], (refund) => refund.externalMinor) > (payment ? arrivedMinor(payment) : 0n))
      throw new Refusal("refund_too_large", "The payment's refunds would come to more than it paid.");
  }
  const obstacle = plan.externalMinor > 0n && providers[provider].whyNotRefundable(money(plan.externalMinor, currency));
  if (obstacle) throw new Refusal("not_refundable_so", obstacle);
  return { payment, provider, currency, plan, restored };
}

/** Nobody can reach an erased customer's wallet. Credit that they had bought is their money, and the rest lapses. */
function withoutWallet(plan: Plan, boughtMinor: bigint, { destination }: RefundTerms, currency: string): Plan {
  if (destination === "wallet")
    throw Refusal.ofField("customer_erased", "destination", "cannot be the wallet of a customer who has been erased");
  if (boughtMinor > 0n && destination !== "bank_transfer")
    throw Refusal.ofField(
      "customer_erased",
      "destination",
      `must be bank_transfer for the ${formatMoney(money(boughtMinor, currency))} that came from the wallet of a customer who has been erased`,
    );
  return {
    ...plan,
    externalMinor: plan.externalMinor + boughtMinor,
    walletMinor: 0n,
    forfeitedMinor: plan.forfeitedMinor + plan.walletMinor - boughtMinor,
  };
}
