import { Refusal } from "@moneyspine/contract";
import type { returnUrls } from "@moneyspine/contract/api";
import { paymentIntents } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import type { z } from "zod";
import { destinationOf } from "../../orders/kind.ts";
import type { Order } from "../../orders/order.ts";
import { totalMinor } from "../../orders/price.ts";
import { addSeconds } from "../../platform/clock.ts";
import { findCustomer } from "../../platform/customers/customer.ts";
import { insertRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { assertReturnUrls } from "../../platform/http/return-urls.ts";
import { ProviderOutage, ProviderRefusal } from "../../stripe/client.ts";
import type { Payments } from "../context.ts";
import {
  intentsOf,
  markForClosing,
  payableStates,
  unfinishedAfterSeconds,
  updateIntent,
  withTurn,
  type Intent,
  type Turn,
} from "./attempt.ts";
import { finishIntent } from "./close.ts";
import { resolveUnanswered } from "./sync.ts";

type ReturnUrls = z.output<typeof returnUrls>;

/**
 * Sees to it that a pending order has exactly one page on which it can be paid. The page that it has is kept if it
 * returns to the same addresses, and is otherwise closed before the next is made.
 */
export async function openPayment(payments: Payments, orderId: string, urls: ReturnUrls): Promise<void> {
  assertReturnUrls(payments.settings, urls);

  await withTurn(payments, orderId, async (turn) => {
    const earlier = await turn(async (tx, order) => {
      const intent = await payableIntent(tx, order);
      const differs =
        intent && (intent.successUrl !== urls.success_url || intent.cancelUrl !== (urls.cancel_url ?? null));
      return differs ? markForClosing(tx, intent, "replaced") : intent;
    });
    // The buyer may have paid it already, in which case the next step refuses.
    if (earlier) await finishIntent(payments, turn, earlier);

    const fresh = await turn(async (tx, order) =>
      (await payableIntent(tx, order)) ? null : insertIntent(payments, tx, order, urls),
    );
    if (fresh) await createPage(payments, turn, fresh);
  });
}

/** The order's payable intent, if it has one. Refuses an order that can no longer be paid. */
async function payableIntent(tx: Tx, order: Order): Promise<Intent | undefined> {
  if (order.state !== "pending") throw new Refusal("order_not_pending", `The order is ${order.state}.`);
  if (order.provider === "manual")
    throw new Refusal("wrong_provider", "The order is paid by bank transfer, and has no page.");
  if (order.expiresAt <= tx.now) throw new Refusal("order_not_pending", "The time to pay the order has run out.");
  const [intent] = await intentsOf(tx, order.id, payableStates);
  if (intent?.closeReason === "cancelled") throw new Refusal("order_not_pending", "The order is being cancelled.");
  return intent;
}

async function insertIntent({ providers, kinds }: Payments, tx: Tx, order: Order, urls: ReturnUrls): Promise<Intent> {
  const id = tx.newId("int");
  const returnTo = { successUrl: urls.success_url, cancelUrl: urls.cancel_url ?? null };
  const customer = order.customerExternalId === null ? undefined : await findCustomer(tx, order.customerExternalId);
  const request = providers.stripe.prepare({
    intentId: id,
    orderId: order.id,
    amount: money(order.externalMinor, order.currency),
    lines: order.lines.map((line) => ({ ...line, total: money(totalMinor(line), line.currency) })),
    ...returnTo,
    buyer: {
      email: order.buyerEmail,
      locale: order.buyerLocale,
      providerCustomerId: customer?.stripeCustomerId ?? null,
    },
    destination: destinationOf(kinds, order),
    consentText: order.consentText,
    createInvoice: order.createInvoice,
    allowDelayed: order.allowDelayedPayment,
    payableUntil: order.expiresAt,
    now: tx.now,
  });
  return insertRow(tx, paymentIntents, {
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
}

async function createPage(payments: Payments, turn: Turn, intent: Intent): Promise<void> {
  try {
    const { reference, url } = await payments.providers.stripe.open(intent.request, intent.idempotencyKey);
    await turn((tx) =>
      updateIntent(tx, intent.id, { state: "open", providerReference: reference, url, checkAt: null }),
    );
  } catch (error) {
    if (error instanceof ProviderRefusal) {
      await turn((tx) => updateIntent(tx, intent.id, { state: "refused", checkAt: null }));
      throw new Refusal("provider_refused", error.message);
    }
    const found = error instanceof ProviderOutage && (await resolveUnanswered(payments, turn, intent)).state === "open";
    if (!found) throw error;
  }
}
