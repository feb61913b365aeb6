import * as api from "@moneyspine/contract/api";
import { auditRecords, ledgerTransactions, stripeEvents } from "@moneyspine/db";
import { eq, getTableColumns, inArray, sql } from "drizzle-orm";
import { html } from "hono/html";
import { readTransactions } from "../../ledger/balances/journal.ts";
import { byId } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { eventView } from "../../sync/inbox/event.ts";
import { button } from "../actions/button.ts";
import type { Desk, OrderView } from "../desk.ts";
import { amountOf } from "../view/formats.ts";
import { address, badge, code, link, words, type Html } from "../view/parts.ts";
import { entryCells, filedUnder } from "./ledger.ts";

interface Moment {
  at: Date;
  title: string;
  detail?: Html;
  entries?: Html;
}

const limit = 100;

/** All that happened to an order, oldest first. What happened in one instant keeps the order in which it is listed here. */
export async function timeline(desk: Desk, order: OrderView): Promise<Html> {
  const ids = await idsAround(desk.db, order.id);
  const moments = [
    ...(await heard(desk, order, ids)),
    ...(await moneyMoved(desk, order)),
    ...(await booked(desk, ids)),
    ...(await told(desk, order)),
  ];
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
  const { rows } = await db.execute<{ id: string }>(sql`
    SELECT DISTINCT unnest(ids) AS id FROM (
      SELECT ARRAY[provider_reference, provider_payment_id] AS ids FROM payment_intents WHERE order_id = ${orderId}
      UNION ALL SELECT ARRAY[id, provider_charge_id, invoice_id] FROM payments WHERE order_id = ${orderId}
      UNION ALL SELECT ARRAY[id, provider_refund_id] FROM refunds WHERE order_id = ${orderId}
      UNION ALL SELECT ARRAY[id, provider_dispute_id] FROM disputes WHERE order_id = ${orderId}
      UNION ALL SELECT ARRAY[id] FROM codes WHERE order_id = ${orderId}
      UNION ALL SELECT ARRAY[transfers.id, provider_id] FROM transfers
        JOIN seller_earnings ON seller_earnings.id = earning_id WHERE order_id = ${orderId}
    ) AS related`);
  return [orderId, ...rows.map(byId).filter(Boolean)];
}

async function heard({ db, ask }: Desk, { id }: OrderView, ids: string[]): Promise<Moment[]> {
  const history = await ask(api.getOrderHistory, { params: { id } });
  const { body: _body, ...columns } = getTableColumns(stripeEvents);
  const events = await db.select(columns).from(stripeEvents).where(inArray(stripeEvents.objectId, ids));
  const acts = await db.select().from(auditRecords).where(inArray(auditRecords.subjectId, ids));
  return [
    ...events.map(eventView).map((event) => ({
      at: event.received_at,
      title: "Stripe event",
      detail: html`${link(address(`/inbox/${event.id}`), event.type)} ${badge(event.outcome ?? event.status)}`,
    })),
    ...acts.map((act) => ({
      at: act.recordedAt,
      title: words(act.action),
      detail: html`by ${act.actor}${act.reason && html`: “${act.reason}”`}`,
    })),
    ...history.payment_events
      .filter(({ result }) => result !== "unchanged")
      .map((event) => ({
        at: event.at,
        title: `Payment attempt ${event.type}`,
        detail: html`${code(event.provider_reference)}`,
      })),
    ...history.states.map(({ state, at }) => ({ at, title: state === "pending" ? "Order placed" : `Order ${state}` })),
  ];
}

async function moneyMoved(desk: Desk, order: OrderView): Promise<Moment[]> {
  const { db, ask, show } = desk;
  const query = { order_id: order.id, limit };
  // Stripe dates a payment by the second, and a debit by when it began. Here it stands where it was booked.
  const bookedAt = async ({ id, unapplied_reason: reason }: OrderView["payments"][number]) =>
    (await readTransactions(db, eq(ledgerTransactions.referenceId, reason ? id : order.id), 1))[0]?.recorded_at;
  const moments: Moment[] = [];
  for (const payment of order.payments) {
    const unapplied =
      payment.unapplied_reason && `It settled nothing: ${words(payment.unapplied_reason).toLowerCase()}.`;
    moments.push({
      at: (await bookedAt(payment)) ?? payment.paid_at,
      title: "Payment",
      detail: html`${show(amountOf(payment))} ${code(payment.provider_charge_id)} ${unapplied}`,
    });
  }
  for (const refund of (await ask(api.listRefunds, { query })).data) {
    const awaitsPerson = refund.state === "pending" && refund.provider_refund_id === null;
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
      detail: html`${show(amountOf(dispute))} ${badge(dispute.state)} ${code(dispute.provider_dispute_id)}
      ${words(dispute.reason)}`,
    });
  }
  return moments;
}

async function booked(desk: Desk, ids: string[]): Promise<Moment[]> {
  const transactions = await readTransactions(desk.db, filedUnder(ids), 10 * limit);
  return transactions.toReversed().map((transaction) => ({
    at: transaction.recorded_at,
    title: `Journal: ${words(transaction.type)}`,
    detail: html`<span class="quiet">${code(transaction.id)}</span>`,
    entries: desk.table(["Account", "Debit", "Credit"], transaction.entries.map(entryCells), { figuresFrom: 1 }),
  }));
}

async function told(desk: Desk, { id }: OrderView): Promise<Moment[]> {
  const { data } = await desk.ask(api.listWebhookEvents, { query: { order_id: id, limit } });
  return data.toReversed().map(({ id: eventId, type, timestamp, deliveries }) => ({
    at: timestamp,
    title: "Webhook to your services",
    detail: html`${type}
    ${deliveries.length > 0 ? deliveries.map(({ state }) => badge(state)) : html`<span class="quiet">had no endpoint</span>`}
    ${deliveries.some(({ state }) => state === "failed") && button(desk, "resend", eventId)}`,
  }));
}
