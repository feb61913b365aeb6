import type { payoutHoldReasons } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import { heldEarnings } from "../../marketplace/earnings/balances.ts";
import { nextTransferRun } from "../../marketplace/payouts/jobs.ts";
import type { Seller } from "../../marketplace/sellers/seller.ts";
import { openNoticeAbout } from "../../platform/notices/open.ts";
import type { Desk } from "../desk.ts";
import type { Cell } from "../view/formats.ts";
import type { Html } from "../view/parts.ts";

type Explanation = [why: string, until: string];

const whyNotTransferred: Record<(typeof payoutHoldReasons)[number], Explanation> = {
  paused: ["An operator has paused their transfers.", "Once they are resumed"],
  not_ready: ["They have no Stripe account that can receive transfers.", "Once they have finished onboarding"],
  unreachable: ["Their account is in a country that yours cannot reach.", "When you pay them by bank"],
  negative_balance: ["Their Stripe balance is below zero.", "Once it is zero or more"],
  below_minimum: ["It is less than the minimum.", "Once they have earned more"],
  in_debt: ["They owe more than this.", "Once their earnings cover the debt"],
  refused: ["Stripe refused.", "Once Stripe accepts it"],
  unanswered: ["Stripe is not answering, so the reason cannot be checked.", "Once Stripe answers"],
  unreadable: ["Our record of it does not match Stripe's.", "Once an operator has looked"],
  scheduled: ["Their schedule has not come due.", "On their schedule"],
  maintenance: ["Maintenance holds all transfers.", "Once maintenance ends"],
  restored: ["All transfers are held after a restore.", "Once an operator resumes them"],
  read_only: ["Moneyspine only reads from Stripe.", "Once writes are on"],
};

const whyNotReleased: Record<Awaited<ReturnType<typeof heldEarnings>>[number]["why"], Explanation> = {
  unreadable: whyNotTransferred.unreadable,
  with_stripe: ["Stripe transfers ticket money itself.", "When Stripe's transfer arrives"],
  inquiry: ["The buyer's bank has opened an inquiry.", "Once the inquiry closes"],
  until_released: ["Your shop has not released these orders.", "After your shop releases them"],
  hold_period: ["The hold period has not ended.", "The first transfer run after it ends"],
};

/** Each part of what a seller is owed, with why they do not have it and when they will. It asks Stripe, as a dry run does. */
export async function unpaidTable(desk: Desk, seller: Seller): Promise<Html> {
  const { db, show } = desk;
  const nextRun = await nextTransferRun(desk, seller);
  const { results } = await desk.ask(api.runPayouts, { body: { seller: seller.externalId, dry_run: true } });

  const rows: Cell[][] = [];
  for (const { currency, payable_minor: amountMinor, hold_reason: reason, detail } of results) {
    const lastFailure = await openNoticeAbout(db, "payout_held", `${seller.id}:${currency}`);
    const [why, when] = reason
      ? whyNotTransferred[reason]
      : [
          lastFailure
            ? `The last run failed: ${lastFailure.replace(seller.id, "they")}`
            : "It is released, and waits for the next transfer run.",
          nextRun ?? "When you start a transfer run",
        ];
    rows.push([money(amountMinor, currency), `${why} ${detail ?? ""}`, when]);
  }
  for (const { why, first, last, ...amount } of await heldEarnings(db, seller.id, desk.clock.now())) {
    const [text, when] = whyNotReleased[why];
    const ends =
      first?.getTime() === last?.getTime() ? html`on ${show(first)}` : html`between ${show(first)} and ${show(last)}`;
    rows.push([amount, text, why === "hold_period" ? html`<span>${when} ${ends}</span>` : when]);
  }
  return desk.table(["Amount", "Why", "When"], rows);
}
