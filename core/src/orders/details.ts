import { consents, orderTransitions, paymentAttempts, paymentEvents, payments, refunds } from "@moneyspine/db";
import { sumOver } from "@moneyspine/money";
import { and, eq, inArray, isNull } from "drizzle-orm";
import { byId } from "../platform/database/paging.ts";
import { one, type Queries } from "../platform/database/pool.ts";
import type { Runtime } from "../stripe/runtime.ts";
import { readFulfilments } from "./fulfilment/status.ts";
import { readOrder, type Order } from "./order.ts";
import { buyerLineView, orderFacts, paymentView, sharedOrderView } from "./view.ts";

/** Reads the payments and open sessions of these orders, and returns a look-up by order. */
async function readCollection({ settings }: Runtime, db: Queries, orders: readonly Order[]) {
  const ids = orders.map(byId);
  const allPayments = await db.select().from(payments).where(inArray(payments.orderId, ids)).orderBy(payments.id);
  const refundedIds = orders.flatMap((order) => (order.refundedMinor > 0n ? order.id : []));
  const isOnItsWay = and(inArray(refunds.orderId, refundedIds), inArray(refunds.state, ["requested", "pending"]));
  const unfinished = refundedIds.length > 0 ? await db.select().from(refunds).where(isOnItsWay) : [];
  const attempts = await db
    .select({
      orderId: paymentAttempts.orderId,
      url: paymentAttempts.url,
      reference: paymentAttempts.providerReference,
    })
    .from(paymentAttempts)
    .where(
      and(
        inArray(paymentAttempts.orderId, ids),
        eq(paymentAttempts.state, "open"),
        isNull(paymentAttempts.closeReason),
      ),
    );

  return (order: Order) => {
    const received = allPayments.filter(({ orderId }) => orderId === order.id);
    const settling = received.find(({ unappliedReason }) => unappliedReason === null);
    const attempt = attempts.find(({ orderId }) => orderId === order.id);
    const reference = order.provider === "manual" && attempt?.reference;
    const personal = {
      buyer: {
        email: order.buyerEmail,
        country: order.buyerCountry,
        vat_id: order.buyerVatId,
        locale: order.buyerLocale,
        name: order.buyerName ?? undefined,
        address: order.buyerAddress ?? undefined,
      },
      payment_url: attempt?.url ?? null,
      bank_transfer: reference ? { reference, instructions: settings.BANK_TRANSFER_INSTRUCTIONS ?? null } : null,
      receipt_url: settling?.receiptUrl ?? null,
      refunding_minor: sumOver(unfinished, (refund) => (refund.paymentId === settling?.id ? refund.externalMinor : 0n)),
      owed_minor: settling?.owedMinor ?? 0n,
    };
    return { received, settling, personal };
  };
}

export async function buyerViews(runtime: Runtime, db: Queries, orders: readonly Order[]) {
  const collectionOf = await readCollection(runtime, db, orders);
  return orders.map((order) => ({ ...sharedOrderView(order, buyerLineView), ...collectionOf(order).personal }));
}

export async function serviceViews(runtime: Runtime, db: Queries, orders: readonly Order[]) {
  const collectionOf = await readCollection(runtime, db, orders);
  const fulfilments = await readFulfilments(db, orders.map(byId));
  const accepted = await db
    .select()
    .from(consents)
    .where(inArray(consents.orderId, orders.map(byId)));

  return orders.map((order) => {
    const { received, settling, personal } = collectionOf(order);
    const consent = accepted.find(({ orderId }) => orderId === order.id);
    return {
      ...orderFacts(order),
      ...personal,
      invoice_id: settling?.invoiceId ?? null,
      consent: consent ? { text: consent.text, accepted_at: consent.acceptedAt } : null,
      payments: received.map(paymentView),
      fulfilment: fulfilments.get(order.id) ?? null,
    };
  });
}

export const buyerView = async (runtime: Runtime, db: Queries, order: Order) =>
  one(await buyerViews(runtime, db, [order]));
export const serviceView = async (runtime: Runtime, db: Queries, order: Order) =>
  one(await serviceViews(runtime, db, [order]));

export async function orderHistory(db: Queries, order: Order) {
  return {
    states: await db
      .select({ version: orderTransitions.version, state: orderTransitions.state, at: orderTransitions.enteredAt })
      .from(orderTransitions)
      .where(eq(orderTransitions.orderId, order.id))
      .orderBy(orderTransitions.version),
    payment_events: await db
      .select({
        intent_id: paymentEvents.attemptId,
        provider_reference: paymentAttempts.providerReference,
        provider_event_id: paymentEvents.providerEventId,
        type: paymentEvents.type,
        result: paymentEvents.result,
        at: paymentEvents.recordedAt,
      })
      .from(paymentEvents)
      .innerJoin(paymentAttempts, eq(paymentAttempts.id, paymentEvents.attemptId))
      .where(eq(paymentAttempts.orderId, order.id))
      .orderBy(paymentEvents.id),
  };
}

export const showOrder = async (runtime: Runtime, id: string) =>
  serviceView(runtime, runtime.db, await readOrder(runtime.db, id));
