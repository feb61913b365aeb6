import * as api from "@moneyspine/contract/api";
import type { Endpoint } from "@moneyspine/contract/api";
import { html } from "hono/html";
import { z } from "zod";
import { sellerWithId } from "../../marketplace/search.ts";
import { customerWithId } from "../../platform/customers/search.ts";
import { address } from "../view/parts.ts";
import type { Action } from "./action.ts";
import { approve, correct, reject } from "./bank-transfers.ts";
import { closeBooks, exchangeRate, manualEntry } from "./books.ts";
import { classify } from "./classify.ts";
import { endSubscription, takeBackCredit } from "./customers.ts";
import { eraseGuest } from "./guests.ts";
import { chargeLeak, refundImported } from "./imported.ts";
import { adjust, cancelEvent, writeOff } from "./money.ts";
import { completeTransferRefund, payBack, refund } from "./refunds.ts";
import { adjustSeller, outsidePayout, replaceAccount, writeOffDebt } from "./sellers.ts";

/** An action that takes nothing but its reason, and the id of its subject if the endpoint has one. */
const plain = (
  endpoint: Endpoint,
  texts: Pick<Action, "label" | "done" | "failure"> & { about: string },
  { back = (_id: string): string => "", body = {} } = {},
): Action => ({
  ...texts,
  prepare: (_desk, id) => ({
    about: texts.about,
    back: address(back(id)),
    endpoint,
    input: ({ reason }) => ({ params: endpoint.params && { id }, body: { ...body, reason } }),
  }),
});

const toInbox = { back: (id: string) => `/inbox/${id}` };

const setPaused = (paused: boolean): Action => ({
  label: paused ? "Pause transfers" : "Resume transfers",
  done: paused ? "Transfers are paused." : "Transfers are resumed.",
  async prepare(desk, id) {
    const { externalId, knownAs } = await sellerWithId(desk.db, id);
    return {
      about: paused
        ? `Nothing more is transferred to ${knownAs} for goods. Their sales go on, and Stripe still transfers ticket money.`
        : `The next transfer run pays ${knownAs} what is released.`,
      back: address(`/sellers/${id}`),
      endpoint: api.pausePayouts,
      input: ({ reason }) => ({ params: { external_id: externalId }, body: { paused, reason } }),
    };
  },
});

const erase: Action = {
  label: "Erase",
  done: "The customer is erased.",
  async prepare(desk, id) {
    const { externalId, erasedAt } = await customerWithId(desk.db, id);
    return {
      isDone: erasedAt !== null,
      about: `This erases who ${externalId} is, for good. Their orders and the books stay. The reason is kept, so do not name them in it.`,
      back: address(`/customers/${id}`),
      endpoint: api.eraseCustomer,
      input: ({ reason }) => ({ params: { external_id: externalId }, body: { reason } }),
    };
  },
};

const check: Action = {
  label: "Check",
  done: "The books have been checked.",
  needsNoReason: true,
  prepare: () => ({
    about: "This verifies every rule that can be read from stored data.",
    back: address(""),
    endpoint: api.checkBooks,
    input: () => ({}),
  }),
};

export const actions = {
  refund,
  "pay-back": payBack,
  "complete-refund": completeTransferRefund,
  approve,
  correct,
  reject,
  adjust,
  "take-back-credit": takeBackCredit,
  "end-subscription": endSubscription,
  "write-off": writeOff,
  "cancel-event": cancelEvent,
  "close-books": closeBooks,
  "manual-entry": manualEntry,
  "exchange-rate": exchangeRate,
  pause: setPaused(true),
  resume: setPaused(false),
  "adjust-seller": adjustSeller,
  "outside-payout": outsidePayout,
  "write-off-debt": writeOffDebt,
  "replace-account": replaceAccount,
  classify,
  "charge-leak": chargeLeak,
  "refund-imported": refundImported,
  "enable-writes": plain(
    api.enableWrites,
    {
      label: "Turn writes on",
      about:
        "From now on `moneyspine serve` may sell, pay, refund and renew on this Stripe account. This cannot be turned off again.",
      done: "Writes are on.",
    },
    { back: () => "/import" },
  ),
  "resume-after-restore": plain(api.resumeAfterRestore, {
    label: "Resume after restore",
    about:
      "Transfers, reversals and renewals go on. First repeat what was done here since the backup and left no trace at Stripe: pauses, adjustments, bank transfers and refunds to wallets.",
    done: "The books have been compared with Stripe again. If the notice is still there, more was found.",
  }),
  erase,
  "erase-guest": eraseGuest,
  check,
  reconcile: plain(api.reconcile, {
    label: "Reconcile",
    about: "This compares the books with Stripe now, and repairs what lost events caused.",
    done: "The books have been compared with Stripe.",
  }),
  replay: plain(
    api.replayStripeEvent,
    {
      label: "Replay",
      about: "The event runs again with fresh attempts. It cannot have its effect twice.",
      done: "The event has been processed.",
      failure: {
        answer: z.object({ processed_at: z.null() }),
        message: "The event failed again, and has had no effect.",
      },
    },
    toInbox,
  ),
  ignore: plain(
    api.ignoreStripeEvent,
    { label: "Ignore", about: "The event is marked processed without being applied.", done: "The event is ignored." },
    toInbox,
  ),
  resend: plain(api.resendWebhookEvent, {
    label: "Resend",
    about: "The webhook goes to your services again, under the same id.",
    done: "The webhook is queued.",
  }),
  dismiss: plain(api.resolveNotice, {
    label: "Dismiss",
    about: "The notice is marked as dealt with. No money moves.",
    done: "The notice is dismissed.",
  }),
  "start-maintenance": {
    label: "Start maintenance",
    done: "Maintenance is on.",
    prepare: () => ({
      about: "New orders and provisioning stop. Buyers are shown the reason.",
      fields: [{ name: "payouts", label: "Transfers to sellers", choices: { go: "Go on", hold: "Are held too" } }],
      back: address(""),
      endpoint: api.setMaintenance,
      input: ({ payouts, reason }) => ({ body: { on: true, hold_payouts: payouts === "hold", reason } }),
    }),
  },
  "end-maintenance": plain(
    api.setMaintenance,
    { label: "End maintenance", about: "New orders and provisioning go on.", done: "Maintenance is off." },
    { body: { on: false } },
  ),
} satisfies Record<string, Action>;

export const actionNamed = (name: string | undefined): Action | undefined =>
  Object.entries(actions).find(([key]) => key === name)?.[1];

/** The address names only the action and how it went, so that no link can put words on a page. */
export function outcomeOf({ done, failed }: Partial<Record<"done" | "failed", string>>) {
  const [failure, success] = [actionNamed(failed)?.failure?.message, actionNamed(done)?.done];
  if (failure) return html`<p class="alert bad" role="alert">${failure}</p>`;
  return success === undefined ? undefined : html`<p class="alert good" role="status">${success}</p>`;
}
