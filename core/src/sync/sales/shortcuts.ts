import { bookBalanceTransactions } from "../../clearing/book.ts";
import { recordDestinationTransfer } from "../../marketplace/transfers/sync.ts";
import { destinationOf } from "../../orders/kind.ts";
import { readOrder } from "../../orders/order.ts";
import { paymentOfCharge } from "../../orders/payment.ts";
import { underOrderLease, withOrderLease, type OrderLease } from "../../payments/attempts/attempt.ts";
import { addPaymentEvent, recordSnapshot } from "../../payments/attempts/record.ts";
import type { Payments } from "../../payments/context.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { findCapture, readCapture, type Capture } from "../../stripe/captures.ts";
import { leadsIn, type EventContext } from "../../stripe/events.ts";
import { readSale } from "../../stripe/sessions.ts";
import { readEventBody } from "../inbox/event.ts";
import type { FindShortcut } from "../inbox/handler.ts";
import {
  isTransferBooked,
  saleOfAttempt,
  saleOfCharge,
  saleOfPaymentIntent,
  saleOfSession,
  type Sale,
} from "./sale.ts";

/**
 * Stripe sends three events for a sale, and five for a destination charge. Whichever comes first reads the session
 * with all that hangs on it. The others find their object booked, and read nothing.
 */

/** The events that each report one thing, which happens once. */
const saleEvents: Partial<Record<string, { tells: News["tells"]; find?: typeof saleOfAttempt }>> = {
  "checkout.session.completed": { tells: "succeeded", find: saleOfSession },
  "checkout.session.async_payment_succeeded": { tells: "succeeded", find: saleOfSession },
  "checkout.session.expired": { tells: "expired", find: saleOfSession },
  "payment_intent.succeeded": { tells: "succeeded", find: saleOfPaymentIntent },
  // A refund, a dispute and a bounce each have events of their own.
  "charge.updated": { tells: "captured", find: saleOfCharge },
  "transfer.created": { tells: "transferred" },
  "application_fee.created": { tells: "transferred" },
};

interface News {
  eventId: string;
  objectId: string;
  tells: "succeeded" | "expired" | "captured" | "transferred";
}

export const saleShortcuts =
  (payments: Payments): FindShortcut =>
  async ({ stripeEventId: eventId, type, objectId }) => {
    const { db } = payments;
    const { tells, find } = saleEvents[type] ?? {};
    if (!tells || objectId === null) return undefined;
    const news = { eventId, objectId, tells };
    const known = await find?.(db, objectId);
    if (await isOld(payments, news, known)) return { subject: null, record: (tx) => recordOld(tx, news, known) };

    const leads = leadsIn(payments, known ? null : await readEventBody(db, eventId));
    const sale = known ?? (await (find ? saleOfAttempt(db, leads.attemptId) : saleOfCharge(db, leads.chargeId)));
    if (sale) {
      const { id, orderId } = sale;
      return {
        subject: orderId,
        apply: ({ hold }, event) => applyNews(payments, underOrderLease(payments, orderId, hold), id, news, event),
      };
    }
    const { chargeId } = leads;
    return !find && chargeId
      ? { subject: chargeId, apply: (_lease, event) => applyAheadOfPayment(payments, chargeId, news, event) }
      : undefined;
  };

/** `sale` is that of the event's object. */
async function isOld({ db }: Payments, { tells, objectId }: News, sale: Sale | undefined): Promise<boolean> {
  if (tells === "transferred") return isTransferBooked(db, objectId);
  if (tells === "captured") return sale?.chargeId === objectId && sale.isCaptured;
  return sale?.state === tells && (tells === "expired" || sale.hasPaperwork);
}

/** An attempt's history keeps the events that changed nothing too. */
function recordOld(tx: Tx, { eventId, tells }: News, sale: Sale | undefined): void {
  if (sale && (tells === "succeeded" || tells === "expired"))
    addPaymentEvent(tx, { attemptId: sale.id, providerEventId: eventId, type: tells, result: "unchanged" });
}

/** A transfer or a fee names only its charge. Until the payment is recorded, only Stripe can say whose that is. */
async function applyAheadOfPayment(payments: Payments, chargeId: string, news: News, event: EventContext) {
  const capture = await findCapture(payments, chargeId);
  const sale = capture && (await saleOfAttempt(payments.db, capture.claimedAttemptId));
  if (!sale) return false;
  return withOrderLease(payments, sale.orderId, (underLease) => applyNews(payments, underLease, sale.id, news, event));
}

/** Returns false unless Stripe confirms that the event's object is part of this attempt. */
async function applyNews(
  payments: Payments,
  underLease: OrderLease,
  attemptId: string,
  news: News,
  { commit }: EventContext,
): Promise<boolean> {
  const { db, kinds } = payments;
  const { eventId, objectId, tells } = news;
  const sale = await saleOfAttempt(db, attemptId);
  if (!sale?.reference || sale.offSession) return false;
  const { reference, chargeId } = sale;
  // The lease's last holder may have booked it.
  const isOwn = tells === "transferred" || [reference, sale.paymentId, chargeId].includes(objectId);
  if (isOwn && (await isOld(payments, news, sale))) {
    await commit(async (tx) => recordOld(tx, news, sale));
    return true;
  }

  const sellerId = destinationOf(kinds, await readOrder(db, sale.orderId))?.sellerId;
  const { snapshot, capture } =
    chargeId !== null && (tells === "captured" || tells === "transferred")
      ? { snapshot: undefined, capture: await readCapture(payments, chargeId, sellerId !== undefined) }
      : await readSale(payments, reference, sellerId !== undefined);
  const transferIds = capture?.destination.snapshots.map(({ providerId }) => providerId) ?? [];
  if (![reference, snapshot?.paymentId, capture?.chargeId, ...transferIds].includes(objectId)) return false;

  await underLease(async (tx, order) => {
    if (snapshot) await recordSnapshot(payments, tx, order, { attemptId, reference, snapshot, eventId });
    if (capture) await recordCapture(payments, tx, capture, sellerId);
  }, commit);
  return true;
}

async function recordCapture(payments: Payments, tx: Tx, capture: Capture, sellerId: string | undefined) {
  // A charge that was declined, or is still on its way, is no payment.
  const payment = await paymentOfCharge(tx, capture.chargeId);
  if (!payment) return;
  if (sellerId) await recordDestinationTransfer(payments, tx, payment, sellerId, capture.destination);
  await bookBalanceTransactions(payments, tx, capture.transactions);
}
