import { Refusal } from "@moneyspine/contract";
import type { returnUrls } from "@moneyspine/contract/api";
import { paymentAttempts } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import type { z } from "zod";
import { destinationOf } from "../../orders/kind.ts";
import { lockOrder, type Order } from "../../orders/order.ts";
import { totalMinor } from "../../orders/price.ts";
import { addSeconds } from "../../platform/clock.ts";
import { findCustomer } from "../../platform/customers/customer.ts";
import { insertRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { passRefusalOn } from "../../platform/failures.ts";
import { assertReturnUrls } from "../../platform/http/return-urls.ts";
import { newLease, waitUntilFree } from "../../platform/leases/lease.ts";
import { paymentSessionParams } from "../../stripe/session-params.ts";
import type { Payments } from "../context.ts";
import { ensureStripeCustomer } from "../stripe-customers/create.ts";
import { forgetIfDeleted } from "../stripe-customers/deleted.ts";
import {
  attemptsOf,
  markForClosing,
  payableStates,
  underOrderLease,
  unfinishedAfterSeconds,
  updateAttempt,
  type PaymentAttempt,
} from "./attempt.ts";
import { finishAttempt } from "./close.ts";
import { sendAttempt } from "./send.ts";

type ReturnUrls = z.output<typeof returnUrls>;

/**
 * Sees to it that a pending order has exactly one session on which it can be paid. The session that it has is kept if it
 * returns to the same addresses, and is otherwise closed before the next is made.
 */
export async function openPayment(payments: Payments, orderId: string, urls: ReturnUrls): Promise<void> {
  assertReturnUrls(payments.settings, urls);

  const lease = newLease(payments, orderId);
  const underLease = underOrderLease(payments, orderId, lease.hold);
  const first = await waitUntilFree(payments, orderId, () =>
    payments.transact(async (tx) =>
      (await lease.take(tx)) ? beginOpening(payments, tx, await lockOrder(tx, orderId), urls) : null,
    ),
  );

  /** Opens a session unless the order has one. If Stripe refuses, it returns that with the customer whom the call named. */
  async function openSession(written?: FreshAttempt) {
    const fresh =
      written ??
      (await underLease(async (tx, order) =>
        (await payableAttempt(tx, order)) ? null : insertAttempt(payments, tx, order, urls),
      ));
    if (!fresh) return undefined;
    const { attempt, customer } = fresh;
    const outcome = await sendAttempt(payments, underLease, attempt);
    if (outcome.status === "refused") return { error: outcome.error, customer };
    const { reference, url } = outcome.object;
    await underLease(
      (tx) => updateAttempt(tx, attempt.id, { state: "open", providerReference: reference, url, checkAt: null }),
      lease.endingIn(payments.transact),
    );
    return undefined;
  }

  await lease.keepFor(async () => {
    // The buyer may have paid it already, in which case the next step refuses.
    if (first.earlier) await finishAttempt(payments, underLease, first.earlier);

    let refused = await openSession(first.fresh);
    if (refused?.customer && (await forgetIfDeleted(payments, refused.error, refused.customer))) {
      await ensureStripeCustomer(payments, refused.customer.id);
      refused = await openSession();
    }
    if (refused) passRefusalOn(refused.error);
  });
}

type FreshAttempt = Awaited<ReturnType<typeof insertAttempt>>;

/** Writes the order's first attempt, or finds the earlier one that has to be settled first. */
async function beginOpening(payments: Payments, tx: Tx, order: Order, urls: ReturnUrls) {
  const earlier = await payableAttempt(tx, order);
  if (!earlier) return { fresh: await insertAttempt(payments, tx, order, urls) };
  const differs = earlier.successUrl !== urls.success_url || earlier.cancelUrl !== (urls.cancel_url ?? null);
  return { earlier: differs ? await markForClosing(tx, earlier, "replaced") : earlier };
}

/** The order's payable attempt, if it has one. Refuses an order that can no longer be paid. */
async function payableAttempt(tx: Tx, order: Order): Promise<PaymentAttempt | undefined> {
  if (order.state !== "pending") throw new Refusal("order_not_pending", `The order is ${order.state}.`);
  if (order.provider === "manual")
    throw new Refusal("wrong_provider", "The order is paid by bank transfer, and has no page.");
  if (order.expiresAt <= tx.now) throw new Refusal("order_not_pending", "The time to pay the order has run out.");
  const [attempt] = await attemptsOf(tx, order.id, payableStates);
  if (attempt?.closeReason === "cancelled") throw new Refusal("order_not_pending", "The order is being cancelled.");
  return attempt;
}

async function insertAttempt(payments: Payments, tx: Tx, order: Order, urls: ReturnUrls) {
  const id = tx.newId("int");
  const returnTo = { successUrl: urls.success_url, cancelUrl: urls.cancel_url ?? null };
  const customer = order.customerExternalId === null ? undefined : await findCustomer(tx, order.customerExternalId);
  const request = paymentSessionParams(payments, {
    attemptId: id,
    orderId: order.id,
    amount: money(order.externalMinor, order.currency),
    lines: order.lines.map((line) => ({ ...line, total: money(totalMinor(line), line.currency) })),
    ...returnTo,
    buyer: {
      email: order.buyerEmail,
      locale: order.buyerLocale,
      providerCustomerId: customer?.stripeCustomerId ?? null,
    },
    destination: destinationOf(payments.kinds, order),
    consentText: order.consentText,
    createInvoice: order.createInvoice,
    allowDelayed: order.allowDelayedPayment,
    payableUntil: order.expiresAt,
    now: tx.now,
  });
  const attempt = await insertRow(tx, paymentAttempts, {
    id,
    orderId: order.id,
    provider: "stripe",
    idempotencyKey: `${id}:open`,
    request,
    ...returnTo,
    state: "creating",
    checkAt: addSeconds(tx.now, unfinishedAfterSeconds),
    createdAt: tx.now,
  });
  return { attempt, customer };
}
