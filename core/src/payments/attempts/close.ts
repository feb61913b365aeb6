import { Refusal } from "@moneyspine/contract";
import { readOrder, type Order } from "../../orders/order.ts";
import { closeOrder } from "../../orders/transition.ts";
import { audit } from "../../platform/audit/record.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { ProviderOutage } from "../../platform/failures.ts";
import type { Payments } from "../context.ts";
import {
  attemptsOf,
  isKnown,
  markForClosing,
  payableStates,
  providerOf,
  readAttempt,
  withOrderLease,
  type OrderLease,
  type PaymentAttempt,
} from "./attempt.ts";
import { resolveUnanswered } from "./send.ts";
import { syncAttempt } from "./sync.ts";

/** Does whatever an attempt still owes: finds its session, closes it if that was asked, and records where it stands. */
export async function finishAttempt(
  payments: Payments,
  underLease: OrderLease,
  unfinished: PaymentAttempt,
): Promise<void> {
  const attempt =
    unfinished.state === "creating" ? await resolveUnanswered(payments, underLease, unfinished) : unfinished;
  const { closeReason } = attempt;

  if (!isKnown(attempt)) {
    // There never was a session, so the order has nothing to wait for.
    if (closeReason && closeReason !== "replaced") {
      await underLease(async (tx, order) => order.state === "pending" && closeOrder(payments, tx, order, closeReason));
    }
    return;
  }

  const closing = attempt.state === "open" && closeReason !== null;
  const snapshot = closing ? await providerOf(payments, attempt).close(attempt.providerReference) : undefined;
  await syncAttempt(payments, underLease, attempt, { snapshot });
  if (closing && (await readAttempt(payments.db, attempt.id)).state === "open") {
    throw new ProviderOutage(`${attempt.providerReference} is still open after it was closed`);
  }
}

/** Closes a pending order that has no session. One that has a session stays until the provider says that it went unpaid. */
async function beginClosing(payments: Payments, tx: Tx, order: Order, reason: "cancelled" | "expired") {
  const [attempt] = await attemptsOf(tx, order.id, payableStates);
  if (attempt) return markForClosing(tx, attempt, attempt.closeReason === "cancelled" ? "cancelled" : reason);
  await closeOrder(payments, tx, order, reason);
  return undefined;
}

export async function cancelOrder(payments: Payments, orderId: string, actor: string): Promise<void> {
  await withOrderLease(payments, orderId, async (underLease) => {
    const closing = await underLease(async (tx, order) => {
      if (order.state !== "pending") return undefined;
      await audit(tx, { actor, action: "order.cancel_requested", subjectId: orderId });
      return beginClosing(payments, tx, order, "cancelled");
    });
    if (closing) await finishAttempt(payments, underLease, closing);
  });
  const { state } = await readOrder(payments.db, orderId);
  if (state !== "cancelled") throw new Refusal("order_not_pending", `The order is ${state}.`);
}

export async function expireOrder(payments: Payments, orderId: string): Promise<void> {
  await withOrderLease(payments, orderId, async (underLease) => {
    const closing = await underLease(async (tx, order) =>
      order.state === "pending" && order.expiresAt <= tx.now ? beginClosing(payments, tx, order, "expired") : undefined,
    );
    if (closing) await finishAttempt(payments, underLease, closing);
  });
}
