import { fulfilmentOutcomes, Refusal } from "@moneyspine/contract";
import { fulfilmentReports } from "@moneyspine/db";
import { readFulfilments } from "../orders/fulfilment/status.ts";
import { lockOrder, readOrder } from "../orders/order.ts";
import { settlingPayment } from "../orders/payment.ts";
import type { Payments } from "../payments/context.ts";
import { audit } from "../platform/audit/record.ts";
import { isOutage } from "../platform/failures.ts";
import { clearNotices, raiseNotice } from "../platform/notices/notice.ts";
import { requestRefund } from "./request.ts";

interface Report {
  outcome: (typeof fulfilmentOutcomes)[number];
  reason?: string | undefined;
  actor: string;
}

/** The refund comes before the record, so a report that was answered has had its effect, and one that was not is sent again. */
export async function reportFulfilment(
  payments: Payments,
  orderId: string,
  { outcome, ...operator }: Report,
): Promise<void> {
  const refusal = outcome === "failed" ? await refundUndelivered(payments, orderId, operator.actor) : undefined;

  await payments.transact(async (tx) => {
    const order = await lockOrder(tx, orderId);
    if (order.state !== "paid") throw new Refusal("order_not_paid", `The order is ${order.state}.`);
    const latest = (await readFulfilments(tx, [orderId])).get(orderId)?.outcome;
    if (latest === outcome) return;
    const refunded = order.paidMinor > 0n && order.refundedMinor === order.paidMinor;
    if (outcome !== "failed" && refunded) throw new Refusal("already_decided", "The order has been refunded.");

    await tx.insert(fulfilmentReports).values({ id: tx.newId("rpt"), orderId, outcome, reportedAt: tx.now });
    await audit(tx, { ...operator, action: "fulfilment.reported", subjectId: orderId });
    await clearNotices(tx, ["fulfilment_unknown"], orderId);
    if (outcome === "unknown")
      await raiseNotice(
        tx,
        "fulfilment_unknown",
        orderId,
        `The shop cannot tell whether ${orderId} was delivered. Find out, and report it as delivered or failed.`,
      );
    if (refusal)
      await raiseNotice(
        tx,
        "buyer_owed",
        orderId,
        `${orderId} was not delivered, and could not be refunded in full. ${refusal}`,
      );
  });
}

const undelivered = { origin: "delivery_failed", destination: "original" } as const;

/** Returns why not, if something stands in the way. */
async function refundUndelivered(payments: Payments, orderId: string, actor: string): Promise<string | undefined> {
  try {
    await requestRefund(payments, orderId, { key: "delivery_failed", ...undelivered, actor });
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal) || isOutage(error)) throw error;
    if (error.code === "customer_erased") await refundCardPart(payments, orderId, actor);
    return error.code === "nothing_to_refund" ? undefined : error.message;
  }
}

/** The card can still be reached when the wallet cannot, and need not wait for an operator. */
async function refundCardPart(payments: Payments, orderId: string, actor: string): Promise<void> {
  const order = await readOrder(payments.db, orderId);
  const { owedMinor = 0n } = (await settlingPayment(payments.db, orderId)) ?? {};
  const amountMinor = order.externalMinor + owedMinor - order.refundedMinor - order.disputedMinor;
  if (amountMinor <= 0n) return;
  const request = { key: "delivery_failed:card", ...undelivered, amount_minor: amountMinor, actor };
  await requestRefund(payments, orderId, request).catch((error: unknown) => {
    // The notice covers this part too.
    if (!(error instanceof Refusal) || isOutage(error)) throw error;
  });
}
