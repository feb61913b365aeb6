import { Refusal } from "@moneyspine/contract";
import type { RefundRequest } from "@moneyspine/contract/api";
import { refunds } from "@moneyspine/db";
import { money, sumOver } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import { accounts } from "../ledger/accounts/chart.ts";
import { debit } from "../ledger/posting/legs.ts";
import type { Order } from "../orders/order.ts";
import { owedAccount, readPayment, settlingPayment } from "../orders/payment.ts";
import { unfinishedAfterSeconds } from "../payments/attempts/attempt.ts";
import type { Payments } from "../payments/context.ts";
import { audit } from "../platform/audit/record.ts";
import { addSeconds } from "../platform/clock.ts";
import type { Queries } from "../platform/database/pool.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { fingerprint } from "../platform/json.ts";
import { addCredit } from "../wallet/credits.ts";
import { postAndCollect } from "../wallet/debt.ts";
import { creditToRestore, walletOf } from "../wallet/holds.ts";
import { chargebacksOf } from "./disputes/dispute.ts";
import { readRefundableBalances } from "./lines.ts";
import { changeOwed } from "./outflow.ts";
import { planRefund, type RefundTerms } from "./plan.ts";
import { announceRefund, findRefund, insertRefund, refundPosting, type Refund } from "./refund.ts";
import { changeLines } from "./reverse.ts";

export interface GrantRequest extends RefundTerms, Partial<Pick<RefundRequest, "goodwill" | "restock" | "reason">> {
  /** Pays only what is owed on this payment, and leaves the order's lines alone. */
  paymentId?: string;
  unitIds?: string[];
  key: string;
  origin: Refund["origin"];
  actor: string;
}

export const paymentToRefund = (db: Queries, orderId: string, { paymentId }: Pick<GrantRequest, "paymentId">) =>
  paymentId ? readPayment(db, paymentId) : settlingPayment(db, orderId);

/** Plans a refund against what is stored, with every refusal that comes before the order's kinds are asked. */
export async function prepareRefund(
  { providers }: Payments,
  db: Queries,
  order: Order,
  terms: RefundTerms & Pick<GrantRequest, "paymentId">,
) {
  if (!terms.paymentId && order.state !== "paid") throw new Refusal("order_not_paid", `The order is ${order.state}.`);
  const payment = await paymentToRefund(db, order.id, terms);
  const earlier = await db.select().from(refunds).where(eq(refunds.orderId, order.id));
  const restoredBeforeMinor = sumOver(earlier, (refund) => refund.restoredMinor);
  const chargebacks = payment ? await chargebacksOf(db, payment.id) : [];
  if (chargebacks.some(({ state }) => state === "open"))
    throw new Refusal("payment_disputed", "A dispute is open. Refund after it has closed.");

  const currency = payment?.currency ?? order.currency;
  const balances = terms.paymentId ? [] : await readRefundableBalances(db, order);
  const plan = planRefund(
    {
      currency,
      balances,
      owedMinor: payment?.owedMinor ?? 0n,
      offsetMinor: order.offsetMinor,
      stepMinor: payment ? providers[payment.provider].stepMinor(currency) : 1n,
      walletPartMinor: order.walletMinor - restoredBeforeMinor,
    },
    terms,
  );
  if (plan.walletMinor > 0n) walletOf(order);

  if (plan.externalMinor > 0n) {
    if (chargebacks.length > 0)
      throw new Refusal("payment_disputed", "Stripe refunds no charge whose dispute was lost. Refund to the wallet.");
    const live = earlier.filter((refund) => refund.paymentId === payment?.id && refund.state !== "failed");
    if (sumOver([...live, plan], (refund) => refund.externalMinor) > (payment?.amountMinor ?? 0n)) {
      throw new Refusal("refund_too_large", "The payment's refunds would come to more than it paid.");
    }
    const obstacle = payment && providers[payment.provider].whyNotRefundable(money(plan.externalMinor, currency));
    if (obstacle) throw new Refusal("not_refundable_so", obstacle);
  }
  return { payment, currency, plan, restoredBeforeMinor };
}

/** The refund that this key has made, if any. Another request under the same key is refused. */
export async function refundUnderKey(db: Queries, orderId: string, request: GrantRequest): Promise<Refund | undefined> {
  const earlier = await findRefund(db, and(eq(refunds.orderId, orderId), eq(refunds.idempotencyKey, request.key)));
  if (earlier && earlier.requestHash !== requestHashOf(request)) throw new Refusal("idempotency_key_reused");
  return earlier;
}

const requestHashOf = (request: GrantRequest) => fingerprint({ ...request, actor: undefined });

/** Grants a refund of a locked order and pays its wallet part. The external part is left to `sendRefund` or a person. */
export async function grantRefund(payments: Payments, tx: Tx, order: Order, request: GrantRequest): Promise<Refund> {
  const earlier = await refundUnderKey(tx, order.id, request);
  if (earlier) return earlier;

  const { payment, currency, plan, restoredBeforeMinor } = await prepareRefund(payments, tx, order, request);
  const { allocations, ...parts } = plan;
  const { destination, goodwill = false, restock, unitIds, actor, reason } = request;
  const id = tx.newId("ref");
  const legs = await changeLines(payments, tx, order, "reverse", {
    referenceId: id,
    cause: "refund",
    allocations,
    forced: false,
    destination,
    goodwill,
    restock,
    unitIds,
  });
  if (payment && plan.carriedMinor > 0n) {
    await changeOwed(tx, payment, { owedMinor: payment.owedMinor - plan.carriedMinor });
    legs.push(debit(owedAccount(payment), money(plan.carriedMinor, currency)));
  }

  const amount = money(plan.externalMinor, currency);
  const state =
    payment && amount.amountMinor > 0n
      ? await payments.providers[payment.provider].beginRefund(tx, { id, chargeId: payment.providerChargeId, amount })
      : "succeeded";
  const refund = await insertRefund(
    tx,
    {
      id,
      orderId: order.id,
      paymentId: payment?.id,
      idempotencyKey: request.key,
      requestHash: requestHashOf(request),
      origin: request.origin,
      state,
      currency,
      ...parts,
      excessMinor: 0n,
      goodwill,
      checkAt: state === "requested" ? addSeconds(tx.now, unfinishedAfterSeconds) : null,
      createdAt: tx.now,
    },
    legs,
  );
  await audit(tx, { actor, action: "refund.requested", subjectId: id, reason });

  if (refund.walletMinor > 0n) await payToWallet(tx, order, refund, restoredBeforeMinor);
  if (refund.state === "succeeded") await announceRefund(tx, "refund.succeeded", refund);
  return refund;
}

/** Credit that the order spent returns on its old terms. The rest stands in for the buyer's own money, so it is bought. */
async function payToWallet(tx: Tx, order: Order, refund: Refund, restoredBeforeMinor: bigint): Promise<void> {
  const { id: sourceId, currency, walletMinor, restoredMinor } = refund;
  const restored = await creditToRestore(tx, order.id, {
    beforeMinor: restoredBeforeMinor,
    amountMinor: restoredMinor,
  });
  const credits = [
    ...restored,
    { amountMinor: walletMinor - restoredMinor, origin: "bought", expiresAt: null } as const,
  ];
  await postAndCollect(tx, refundPosting("refund_credited", refund, tx.now), [
    debit(accounts.refundsPayable, money(walletMinor, currency)),
    await addCredit(
      tx,
      walletOf({ ...order, currency }),
      credits.map((credit) => ({ ...credit, sourceId })),
    ),
  ]);
}
