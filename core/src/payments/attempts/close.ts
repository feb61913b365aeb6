import { Refusal } from "@moneyspine/contract";
import { readOrder, type Order } from "../../orders/order.ts";
import { closeOrder } from "../../orders/transition.ts";
import { audit } from "../../platform/audit/record.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { ProviderOutage } from "../../stripe/client.ts";
import type { Payments } from "../context.ts";
import {
  intentsOf,
  isKnown,
  markForClosing,
  payableStates,
  providerOf,
  readIntent,
  withTurn,
  type Intent,
  type Turn,
} from "./attempt.ts";
import { resolveUnanswered, syncIntent } from "./sync.ts";

/** Does whatever an intent still owes: finds its page, closes it if that was asked, and records where it stands. */
export async function finishIntent(payments: Payments, turn: Turn, unfinished: Intent): Promise<void> {
  const intent = unfinished.state === "creating" ? await resolveUnanswered(payments, turn, unfinished) : unfinished;
  const { closeReason } = intent;

  if (!isKnown(intent)) {
    // There never was a page, so the order has nothing to wait for.
    if (closeReason && closeReason !== "replaced") {
      await turn(async (tx, order) => order.state === "pending" && closeOrder(payments, tx, order, closeReason));
    }
    return;
  }

  const closing = intent.state === "open" && closeReason !== null;
  if (closing) await providerOf(payments, intent).close(intent.providerReference);
  await syncIntent(payments, turn, intent);
  if (closing && (await readIntent(payments.db, intent.id)).state === "open") {
    throw new ProviderOutage(`${intent.providerReference} is still open after it was closed`);
  }
}

/** Closes a pending order that has no page. One that has a page stays until the provider says that it went unpaid. */
async function beginClosing(payments: Payments, tx: Tx, order: Order, reason: "cancelled" | "expired") {
  const [intent] = await intentsOf(tx, order.id, payableStates);
  if (intent) return markForClosing(tx, intent, intent.closeReason === "cancelled" ? "cancelled" : reason);
  await closeOrder(payments, tx, order, reason);
  return undefined;
}

export async function cancelOrder(payments: Payments, orderId: string, actor: string): Promise<void> {
  await withTurn(payments, orderId, async (turn) => {
    const closing = await turn(async (tx, order) => {
      if (order.state !== "pending") return undefined;
      await audit(tx, { actor, action: "order.cancel_requested", subjectId: orderId });
      return beginClosing(payments, tx, order, "cancelled");
    });
    if (closing) await finishIntent(payments, turn, closing);
  });
  const { state } = await readOrder(payments.db, orderId);
  if (state !== "cancelled") throw new Refusal("order_not_pending", `The order is ${state}.`);
}

export async function expireOrder(payments: Payments, orderId: string): Promise<void> {
  await withTurn(payments, orderId, async (turn) => {
    const closing = await turn(async (tx, order) =>
      order.state === "pending" && order.expiresAt <= tx.now ? beginClosing(payments, tx, order, "expired") : undefined,
    );
    if (closing) await finishIntent(payments, turn, closing);
  });
}
