import type { NoticeKind } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { money, type Money } from "@moneyspine/money";
import { html } from "hono/html";
import { z } from "zod";
import type { CheckReport } from "../../platform/checks/check.ts";
import { oldestOpenNotices, openNoticeSubjects } from "../../platform/notices/open.ts";
import { undecidedDisputes } from "../../refunds/disputes/undecided.ts";
import { button } from "../actions/button.ts";
import type { Desk } from "../desk.ts";
import { amountOf, type Cell } from "../view/formats.ts";
import { code, idLink, orderLink, words, type Html } from "../view/parts.ts";

interface Item {
  what: string;
  about: Cell;
  detail: Cell;
  amount?: Money;
  buttons?: Cell[];
}

/** Of each sort. Dealing with these brings up the next. */
const limit = 10;

/** These are listed from the rows themselves, which stay true even if somebody dismisses the notice. */
const listedAnyway: NoticeKind[] = [
  "event_dead_lettered",
  "unapplied_payment",
  "refund_failed",
  "dispute_opened",
  "reconciliation_break",
  "check_failed",
  "database_behind",
];

/** All that waits for a person, the most pressing sort first. */
export async function queue(
  desk: Desk,
  breaks: z.output<typeof api.Break>[],
  checked: CheckReport | undefined,
): Promise<Html> {
  const sorts: Item[][] = [
    await restoreHold(desk),
    (checked?.checks ?? []).flatMap(({ name, faults }) =>
      faults.map(({ subject, detail }) => ({
        what: "Failed check",
        about: idLink(subject),
        detail: `${words(name)}: ${detail}`,
      })),
    ),
    await lostMoney(desk, breaks),
    breaks
      .filter(({ kind }) => kind !== "lost")
      .map((item) => ({
        what: "Break",
        about: idLink(item.object_id),
        detail: item.detail,
        amount: amountOf(item),
        buttons: [item.kind === "unmatched" && button(desk, "write-off", item.object_id)],
      })),
    await disputesToAnswer(desk),
    await deadLetters(desk),
    await owedMoney(desk),
    await awaitedTransfers(desk),
    await failedDeliveries(desk),
    await otherNotices(desk),
    await inSuspense(desk),
  ];
  const rows = sorts.flatMap((items): Cell[][] => [
    ...items
      .slice(0, limit)
      .map(({ what, about, detail, amount, buttons = [] }) => [
        html`<strong>${what}</strong>`,
        about,
        html`<span>${desk.show(detail)}</span>`,
        amount,
        html`${buttons.map(desk.show)}`,
      ]),
    ...(items.length > limit ? [[null, null, "More of these are waiting.", null, null]] : []),
  ]);
  return desk.table(["What", "About", "Detail", "Amount", ""], rows, { empty: "Nothing is waiting." });
}

async function restoreHold(desk: Desk): Promise<Item[]> {
  const { found_at: foundAt } = await desk.ask(api.getRestore, { query: { limit: 1 } });
  if (!foundAt) return [];
  const detail = html`On ${desk.show(foundAt)} Stripe had objects that this database has no record of. Payouts,
  reversals and renewals are held.`;
  return [{ what: "Restored database", about: null, detail, buttons: [button(desk, "resume-after-restore")] }];
}

const toClassify =
  (desk: Desk, what: string, detail: string) =>
  (row: z.output<typeof api.BalanceTransaction>): Item => ({
    what,
    about: idLink(row.object_id),
    detail: `${words(row.type)}. ${detail}`,
    amount: amountOf(row),
    buttons: [button(desk, "classify", row.id)],
  });

async function lostMoney(desk: Desk, breaks: z.output<typeof api.Break>[]): Promise<Item[]> {
  const items: Item[] = [];
  for (const { object_id: objectId, detail } of breaks.filter(({ kind }) => kind === "lost")) {
    if (items.length > limit) break;
    const { data } = await desk.ask(api.listBalanceTransactions, { query: { object_id: objectId } });
    items.push(...data.filter((row) => row.booked_to === null).map(toClassify(desk, "Lost in a restore", detail)));
  }
  return items;
}

/** Listed only while a notice says that suspense needs a look. */
async function inSuspense(desk: Desk): Promise<Item[]> {
  if ((await openNoticeSubjects(desk.db, "suspense")).length === 0) return [];
  const { data } = await desk.ask(api.listBalanceTransactions, { query: { booked_to: "suspense", limit: limit + 1 } });
  return data.map(toClassify(desk, "In suspense", "No order of ours explains it."));
}

async function disputesToAnswer({ db, show }: Desk): Promise<Item[]> {
  const rows = await undecidedDisputes(db, limit + 1);
  return rows.map((dispute) => ({
    what: dispute.state === "open" ? "Dispute" : "Inquiry",
    about: orderLink(dispute.orderId),
    detail: html`${words(dispute.reason)}.
    ${dispute.respondBy ? html`Answer at Stripe by ${show(dispute.respondBy)}.` : "The bank takes no answer."}`,
    amount: dispute,
  }));
}

async function deadLetters(desk: Desk): Promise<Item[]> {
  const { data } = await desk.ask(api.listStripeEvents, { query: { status: "dead_lettered", limit: limit + 1 } });
  return data.map(({ id, type, last_error: error }) => ({
    what: "Dead letter",
    about: idLink(id),
    detail: `${type}: ${error}`,
    buttons: [button(desk, "replay", id), button(desk, "ignore", id)],
  }));
}

async function owedMoney(desk: Desk): Promise<Item[]> {
  const { data } = await desk.ask(api.listPayments, { query: { state: "owed", limit: limit + 1 } });
  return data.map(({ id, order_id: orderId, unapplied_reason: reason, owed_minor: owedMinor, currency }) => ({
    what: reason ? "Unapplied money" : "Buyer is owed",
    about: orderLink(orderId),
    detail: reason ? `${words(reason)}.` : "A refund did not reach them.",
    amount: money(owedMinor, currency),
    buttons: [button(desk, "pay-back", id)],
  }));
}

async function awaitedTransfers(desk: Desk): Promise<Item[]> {
  const { data } = await desk.ask(api.listManualPayments, { query: { state: "awaited", limit: limit + 1 } });
  return data.map((transfer) => ({
    what: "Manual payment",
    about: orderLink(transfer.order_id),
    detail: html`${code(transfer.reference)} is awaited until ${desk.show(transfer.expires_at)}.`,
    amount: amountOf(transfer),
    buttons: [button(desk, "approve", transfer.reference), button(desk, "reject", transfer.reference)],
  }));
}

async function failedDeliveries(desk: Desk): Promise<Item[]> {
  const { data } = await desk.ask(api.listWebhookEvents, { query: { delivery: "failed", limit: limit + 1 } });
  return data.map(({ id, type }) => ({
    what: "Failed delivery",
    about: idLink(id),
    detail: `${type} did not reach one of your services.`,
    buttons: [button(desk, "resend", id)],
  }));
}

async function otherNotices(desk: Desk): Promise<Item[]> {
  const rows = await oldestOpenNotices(desk.db, listedAnyway, limit + 1);
  return rows.map(({ id, kind, subjectId, message }) => ({
    what: words(kind),
    about: idLink(subjectId),
    detail: message,
    buttons: [kind === "refund_to_send" ? button(desk, "complete-refund", subjectId) : button(desk, "dismiss", id)],
  }));
}
