import * as api from "@moneyspine/contract/api";
import { html } from "hono/html";
import type { z } from "zod";
import { giftIdsOfOrder } from "../../commerce/search.ts";
import { transactionsFiledUnder } from "../../ledger/search.ts";
import { transferIdsOfOrder } from "../../marketplace/search.ts";
import { paymentIdsOfOrder } from "../../payments/search.ts";
import { auditRecordsAbout } from "../../platform/audit/search.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { collectIds } from "../../platform/database/search.ts";
import { refundIdsOfOrder } from "../../refunds/search.ts";
import { eventsAbout } from "../../sync/inbox/search.ts";
import { button } from "../actions/button.ts";
import type { Desk, OrderView } from "../desk.ts";
import { amountOf } from "../view/formats.ts";
import { address, badge, code, link, words, type Html } from "../view/parts.ts";
import { entryCells } from "./ledger.ts";

interface Moment {
  at: Date;
  title: string;
  detail?: Html;
  entries?: Html;
}

type Dispute = z.output<typeof api.Dispute>;

const limit = 100;

/** All that happened to an order. */
export async function orderTimeline(desk: Desk, order: OrderView): Promise<Html> {
  const ids = await idsAround(desk.db, order.id);
  return timeline(desk, [
    ...(await heard(desk, ids)),
    ...(await history(desk, order)),
    ...(await moneyMoved(desk, order)),
    ...(await booked(desk, ids)),
    ...(await told(desk, order)),
  ]);
}

/** One dispute, from the payment that it is about to its deadline or its end. */
export async function disputeTimeline(desk: Desk, order: OrderView, dispute: Dispute): Promise<Html> {
  const ids = [dispute.id, dispute.provider_dispute_id];
  const deadline = ["open", "inquiry"].includes(dispute.state) && dispute.respond_by;
  return timeline(desk, [
    ...order.payments
      .filter(({ id }) => id === dispute.payment_id)
      .map((payment) => ({ at: payment.paid_at, title: "Payment", detail: paymentDetail(desk, payment) })),
    { at: dispute.opened_at, title: "Dispute opened", detail: html`${desk.show(amountOf(dispute))}` },
    ...(await heard(desk, ids)),
    ...(await booked(desk, ids)),
    ...(await told(desk, order, dispute.id)),
    ...(deadline ? [{ at: deadline, title: "Deadline for evidence" }] : []),
  ]);
}

const paymentDetail = ({ show }: Desk, payment: OrderView["payments"][number]) =>
  html`${show(amountOf(payment))} ${code(payment.provider_charge_id)}
  ${payment.unapplied_reason && `It settled nothing: ${words(payment.unapplied_reason).toLowerCase()}.`}`;

/** Oldest first. What happened in one instant keeps the order in which it was given. */
function timeline(desk: Desk, moments: Moment[]): Html {
  return html`<ol class="card timeline">
    ${moments
      .toSorted((left, right) => left.at.getTime() - right.at.getTime())
      .map(
        ({ at, title, detail, entries }) =>
          html`<li class="${entries && "money"}">
            ${desk.show(at)}
            <div class="stack">
              <p><strong>${title}</strong> ${detail}</p>
              ${entries}
            </div>
          </li>`,
      )}
  </ol>`;
}

/** The ids, ours and Stripe's, under which events and postings of this order are filed. */
async function idsAround(db: Queries, orderId: string): Promise<string[]> {
  const queries = [paymentIdsOfOrder, refundIdsOfOrder, giftIdsOfOrder, transferIdsOfOrder].flatMap((of) =>
    of(orderId),
  );
  return [orderId, ...(await collectIds(db, queries))];
}

async function heard({ db }: Desk, ids: string[]): Promise<Moment[]> {
  const events = await eventsAbout(db, ids);
  const acts = await auditRecordsAbout(db, ids);
  return [
    ...events.map((event) => ({
      at: event.received_at,
      title: "Stripe event",
      detail: html`${link(address(`/inbox/${event.id}`), event.type)} ${badge(event.outcome ?? event.status)}`,
    })),
    ...acts.map((act) => ({
      at: act.recordedAt,
      title: words(act.action),
      detail: html`by ${act.actor}${act.reason && html`: “${act.reason}”`}`,
    })),
  ];
}

async function history({ ask }: Desk, { id }: OrderView): Promise<Moment[]> {
  const { payment_events: attempts, states } = await ask(api.getOrderHistory, { params: { id } });
  return [
    ...attempts
      .filter(({ result }) => result !== "unchanged")
      .map((event) => ({
        at: event.at,
        title: `Payment attempt ${event.type}`,
        detail: html`${code(event.provider_reference)}`,
      })),
    ...states.map(({ state, at }) => ({ at, title: state === "pending" ? "Order placed" : `Order ${state}` })),
  ];
}

async function moneyMoved(desk: Desk, order: OrderView): Promise<Moment[]> {
  const { ask, show } = desk;
  const query = { order_id: order.id, limit };
  // Stripe dates a payment by the second, and a debit by when it began. Here it stands where it was booked.
  const bookedAt = async ({ id, unapplied_reason: reason }: OrderView["payments"][number]) =>
    (await ask(api.listLedgerTransactions, { query: { reference_id: reason ? id : order.id, limit: 1 } })).data[0]
      ?.recorded_at;
  const moments: Moment[] = [];
  for (const payment of order.payments) {
    moments.push({
      at: (await bookedAt(payment)) ?? payment.paid_at,
      title: "Payment",
      detail: paymentDetail(desk, payment),
    });
  }
  for (const refund of (await ask(api.listRefunds, { query })).data) {
    // A bank transfer that was sent can still come back.
    const awaitsPerson = refund.provider === "manual" && refund.external_minor > 0n && refund.state !== "failed";
    moments.push({
      at: refund.created_at,
      title: "Refund",
      detail: html`${show(amountOf(refund))} ${badge(refund.state)} ${code(refund.provider_refund_id ?? refund.id)}
      ${refund.failure_message} ${awaitsPerson && button(desk, "complete-refund", refund.id)}`,
    });
  }
  for (const dispute of (await ask(api.listDisputes, { query })).data) {
    moments.push({
      at: dispute.opened_at,
      title: "Dispute",
      detail: html`${show(amountOf(dispute))} ${badge(dispute.state)}
      ${link(address(`/disputes/${dispute.id}`), code(dispute.provider_dispute_id))} ${words(dispute.reason)}`,
    });
  }
  return moments;
}

async function booked(desk: Desk, ids: string[]): Promise<Moment[]> {
  const transactions = await transactionsFiledUnder(desk.db, ids, 10 * limit);
  return transactions.toReversed().map((transaction) => ({
    at: transaction.recorded_at,
    title: `Journal: ${words(transaction.type)}`,
    detail: html`<span class="quiet">${code(transaction.id)}</span>
      ${transaction.moved_from && html`${badge("late")} It belongs to ${desk.show(transaction.moved_from)}, which was closed.`}`,
    entries: desk.table(["Account", "Debit", "Credit"], transaction.entries.map(entryCells), { figuresFrom: 1 }),
  }));
}

async function told(desk: Desk, { id }: OrderView, disputeId?: string): Promise<Moment[]> {
  const { data } = await desk.ask(api.listWebhookEvents, { query: { order_id: id, limit } });
  const chosen = data.filter((event) => disputeId === undefined || Object.values(event.data).includes(disputeId));
  return chosen.toReversed().map(({ id: eventId, type, timestamp, deliveries }) => ({
    at: timestamp,
    title: "Webhook to your services",
    detail: html`${type}
    ${deliveries.length > 0 ? deliveries.map(({ state }) => badge(state)) : html`<span class="quiet">had no endpoint</span>`}
    ${deliveries.some(({ state }) => state === "failed") && button(desk, "resend", eventId)}`,
  }));
}
