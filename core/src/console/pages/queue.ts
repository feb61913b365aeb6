import type { NoticeKind } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { money, type Money } from "@moneyspine/money";
import { html } from "hono/html";
import { z } from "zod";
import type { CheckReport } from "../../platform/checks/check.ts";
import type { Page } from "../../platform/database/paging.ts";
import { oldestOpenNotices, openNoticeSubjects } from "../../platform/notices/open.ts";
import { undecidedDisputes } from "../../refunds/disputes/undecided.ts";
import { button } from "../actions/button.ts";
import type { Desk } from "../desk.ts";
import { amountOf, type Cell } from "../view/formats.ts";
import type { ItemOf, ListEndpoint } from "../view/list.ts";
import { namesFor } from "../view/names.ts";
import { code, idLink, orderLink, words, type Html, address, link } from "../view/parts.ts";

interface Item {
  what: string;
  about: Cell;
  detail: Cell;
  amount?: Money;
  buttons?: Cell[];
}

/** The first items of one sort, how many there are, and the list that has them all. */
interface Sort {
  items: Item[];
  total?: number | undefined;
  href?: string;
}

/** Of each sort. Dealing with these brings up the next. */
const limit = 10;

/** The oldest of a list. */
async function oldest<E extends ListEndpoint>(
  desk: Desk,
  endpoint: E,
  path: string,
  filters: Record<string, string>,
  toItem: (row: ItemOf<E>) => Item,
): Promise<Sort> {
  const query = { ...filters, sort: "oldest" };
  const page: Page<ItemOf<E>> = await desk.ask(endpoint, { query: { ...query, limit, count: "true" } });
  return { items: page.data.map(toItem), total: page.total_count, href: address(path, query) };
}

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
  const faults = (checked?.checks ?? []).flatMap(({ name, faults }) =>
    faults.map(({ subject, detail }) => ({
      what: "Failed check",
      about: idLink(subject),
      detail: `${words(name)}: ${detail}`,
    })),
  );
  const otherBreaks = breaks
    .filter(({ kind }) => kind !== "lost")
    .map((item) => ({
      what: "Break",
      about: idLink(item.object_id),
      detail: item.detail,
      amount: amountOf(item),
      buttons: [item.kind === "unmatched" && button(desk, "write-off", item.object_id)],
    }));
  const sorts: Sort[] = [
    { items: await restoreHold(desk) },
    { items: faults, total: checked?.checks.reduce((total, check) => total + check.fault_count, 0) },
    await lostMoney(desk, breaks),
    { items: otherBreaks },
    await disputesToAnswer(desk),
    await deadLetters(desk),
    await owedMoney(desk),
    await awaitedTransfers(desk),
    await failedDeliveries(desk),
    await otherNotices(desk),
    await inSuspense(desk),
  ];
  const rows = sorts.flatMap(({ items, total = items.length, href }): Cell[][] => {
    const shown = items
      .slice(0, limit)
      .map(({ what, about, detail, amount, buttons = [] }) => [
        html`<strong>${what}</strong>`,
        about,
        html`<span>${desk.show(detail)}</span>`,
        amount,
        html`${buttons.map(desk.show)}`,
      ]);
    const count = `These are the first ${shown.length} of ${total.toLocaleString("en")}`;
    return total > shown.length ? [...shown, [null, null, href ? link(href, count) : count, null, null]] : shown;
  });
  return desk.table(["What", "About", "Detail", "Amount", ""], rows, { empty: "Nothing is waiting." });
}

async function restoreHold(desk: Desk): Promise<Item[]> {
  const { found_at: foundAt } = await desk.ask(api.getRestore, { query: { limit: 1 } });
  if (!foundAt) return [];
  const detail = html`On ${desk.show(foundAt)} Stripe had objects that this database has no record of. Transfers,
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

async function lostMoney(desk: Desk, breaks: z.output<typeof api.Break>[]): Promise<Sort> {
  const lost = breaks.filter(({ kind }) => kind === "lost");
  const items: Item[] = [];
  let looked = 0;
  for (const { object_id: objectId, detail } of lost) {
    if (items.length >= limit) break;
    const { data } = await desk.ask(api.listBalanceTransactions, { query: { object_id: objectId } });
    items.push(...data.filter((row) => row.booked_to === null).map(toClassify(desk, "Lost in a restore", detail)));
    looked += 1;
  }
  return { items, total: items.length + lost.length - looked };
}

/** Listed only while a notice says that suspense needs a look. */
async function inSuspense(desk: Desk): Promise<Sort> {
  if ((await openNoticeSubjects(desk.db, "suspense")).length === 0) return { items: [] };
  const toItem = toClassify(desk, "In suspense", "No order of ours explains it.");
  return oldest(desk, api.listBalanceTransactions, "/balance-transactions", { booked_to: "suspense" }, toItem);
}

async function disputesToAnswer({ db, show }: Desk): Promise<Sort> {
  const rows = await undecidedDisputes(db, limit);
  const items = rows.map(({ dispute }) => ({
    what: dispute.state === "open" ? "Dispute" : "Inquiry",
    about: link(address(`/disputes/${dispute.id}`), code(dispute.providerDisputeId)),
    detail: html`${words(dispute.reason)}.
    ${dispute.respondBy ? html`Answer at Stripe by ${show(dispute.respondBy)}.` : "The bank takes no answer."}`,
    amount: dispute,
  }));
  return { items, total: rows[0]?.total, href: address("/disputes") };
}

const deadLetters = (desk: Desk) =>
  oldest(desk, api.listStripeEvents, "/inbox", { status: "dead_lettered" }, ({ id, type, last_error: error }) => ({
    what: "Dead letter",
    about: idLink(id),
    detail: `${type}: ${error}`,
    buttons: [button(desk, "replay", id), button(desk, "ignore", id)],
  }));

const owedMoney = (desk: Desk) =>
  oldest(desk, api.listPayments, "/payments", { state: "owed" }, ({ unapplied_reason: reason, ...payment }) => ({
    what: reason ? "Unapplied money" : "Buyer is owed",
    about: orderLink(payment.order_id),
    detail: reason ? `${words(reason)}.` : "A refund did not reach them.",
    amount: money(payment.owed_minor, payment.currency),
    buttons: [button(desk, "pay-back", payment.id)],
  }));

const awaitedTransfers = (desk: Desk) =>
  oldest(desk, api.listManualPayments, "/bank-transfers", { state: "awaited" }, (transfer) => ({
    what: "Bank transfer",
    about: orderLink(transfer.order_id),
    detail: html`${code(transfer.reference)} is awaited until ${desk.show(transfer.expires_at)}.`,
    amount: amountOf(transfer),
    buttons: [button(desk, "approve", transfer.reference), button(desk, "reject", transfer.reference)],
  }));

const failedDeliveries = (desk: Desk) =>
  oldest(desk, api.listWebhookEvents, "/webhooks", { delivery: "failed" }, ({ id, type }) => ({
    what: "Failed delivery",
    about: idLink(id),
    detail: `${type} did not reach one of your services.`,
    buttons: [button(desk, "resend", id)],
  }));

async function otherNotices(desk: Desk): Promise<Sort> {
  const rows = await oldestOpenNotices(desk.db, listedAnyway, limit);
  // A notice about a transfer names the seller and the currency.
  const subjectOf = ({ kind, subjectId }: (typeof rows)[number]["notice"]) =>
    kind === "payout_held" ? subjectId.split(":")[0] : subjectId;
  const named = await namesFor(
    desk,
    rows.map(({ notice }) => subjectOf(notice)),
  );
  const items = rows.map(({ notice }) => ({
    what: words(notice.kind),
    about: named(subjectOf(notice)),
    detail: notice.message,
    buttons: [
      notice.kind === "refund_to_send"
        ? button(desk, "complete-refund", notice.subjectId)
        : button(desk, "dismiss", notice.id),
    ],
  }));
  return { items, total: rows[0]?.total, href: address("/notices", { sort: "oldest" }) };
}
