import * as api from "@moneyspine/contract/api";
import { money, sum } from "@moneyspine/money";
import { html } from "hono/html";
import { z } from "zod";
import type { CheckReport } from "../../platform/checks/check.ts";
import { lastCheckReport } from "../../platform/checks/last-report.ts";
import { addSeconds, hourSeconds } from "../../platform/clock.ts";
import { lastFinishedRun } from "../../sync/reconciliation/report.ts";
import { button } from "../actions/button.ts";
import type { Desk } from "../desk.ts";
import { formatAmount } from "../view/formats.ts";
import type { PageMaker } from "../view/page.ts";
import { address, link, section, words, type Html } from "../view/parts.ts";
import { queue } from "./queue.ts";
import { volumeSection } from "./volume.ts";

type Reconciliation = Awaited<ReturnType<typeof lastFinishedRun>>;

/** Twice the interval of the slower of the two jobs. An older finding says nothing about today. */
const staleSeconds = 12 * hourSeconds;

export const overviewPage: PageMaker = async (desk, { query }) => {
  const { db, ask } = desk;
  const run = await lastFinishedRun(db);
  const checked = await lastCheckReport(db);
  const maintenance = await ask(api.getMaintenance);
  const { currencies } = await ask(api.getTrialBalance);
  const { data: funds } = await ask(api.getFunds);
  return {
    title: "Does the money add up?",
    buttons: [
      button(desk, "reconcile"),
      button(desk, "check"),
      button(desk, maintenance.on ? "end-maintenance" : "start-maintenance"),
    ],
    body: html`${maintenance.on && html`<p class="alert wait">Maintenance is on, so no new order is taken: ${maintenance.reason}</p>`}
    ${verdict(desk, run, checked)} ${section("Needs a person", await queue(desk, run?.report?.breaks ?? [], checked))}
    ${currencies.map((books) => section(`Balances in ${books.currency}`, balances(desk, books)))}
    ${funds.length > 0 && section("Whose money is at Stripe", fundsCards(desk, funds))}
    ${await volumeSection(desk, query.by)}`,
  };
};

function verdict({ clock, show }: Desk, run: Reconciliation, checked: CheckReport | undefined): Html {
  const isFresh = (time: Date | null | undefined) => time && addSeconds(time, staleSeconds) > clock.now();
  const failing = checked?.checks.filter((check) => check.fault_count > 0).length;
  const [tone, answer] =
    run?.report?.clean === false || failing
      ? ["bad", "No. See what needs a person."]
      : isFresh(run?.finished_at) && isFresh(checked?.checked_at)
        ? ["good", "Yes. The books balance and tie to Stripe."]
        : ["wait", "Not known. The books have not been both reconciled and checked in the last 12 hours."];
  const compared = run?.report?.balances.map(
    ({ currency, stripe_minor: stripe, ledger_minor: ledger }) =>
      `Stripe held ${formatAmount(money(stripe, currency))} and the ledger ${formatAmount(money(ledger, currency))}.`,
  );
  return html`<div class="alert verdict ${tone}">
    <strong>${answer}</strong>
    <p>
      ${run?.report ? html`Reconciled ${show(run.finished_at)}. Breaks: ${run.report.break_count}. ${compared?.join(" ")}` : "Never reconciled."}
    </p>
    <p>
      ${checked ? html`Checked ${show(checked.checked_at)}. ${checked.checks.length - (failing ?? 0)} of ${checked.checks.length} checks pass.` : "Never checked."}
    </p>
  </div>`;
}

function fundsCards({ show }: Desk, funds: z.output<typeof api.Funds>[]): Html {
  const cards = funds.map(({ currency, ...amounts }) => {
    const parts = {
      Sellers: amounts.sellers_minor,
      Wallets: amounts.wallets_minor,
      "Refunds to pay": amounts.refunds_minor,
      [amounts.platform_minor < 0n ? "Shortfall" : "Ours to pay out"]: amounts.platform_minor,
    };
    return html`<div class="card stack">
      <h3 class="quiet">Stripe balance in ${currency}</h3>
      <p class="headline">${show(money(amounts.stripe_balance_minor, currency))}</p>
      <dl class="sheet">
        ${Object.entries(parts).map(
          ([label, amountMinor]) =>
            html`<div>
              <dt>${label}</dt>
              <dd>${show(money(amountMinor, currency))}</dd>
            </div>`,
        )}
      </dl>
    </div>`;
  });
  return html`<div class="columns">${cards}</div>`;
}

/** Each group's total is on its own side, so what is owed and what is earned read as positive. */
const groups = [
  { title: "We hold", classes: ["asset"], sign: 1n },
  { title: "We owe", classes: ["liability"], sign: -1n },
  { title: "Ours, after costs", classes: ["income", "cost", "other"], sign: -1n },
];

function balances(
  { show }: Desk,
  { currency, accounts }: z.output<typeof api.TrialBalance>["currencies"][number],
): Html {
  const cards = groups.map(({ title, classes, sign }) => {
    const lines = accounts.flatMap(({ type, class: own, debit_minor: debit, credit_minor: credit }) => {
      // What one seller owes pays no other, so the two sides stand apart.
      const parts =
        type === "seller_payable"
          ? [
              { side: "asset", label: "Sellers' debts", netMinor: debit },
              { side: own, label: words(type), netMinor: -credit },
            ]
          : [{ side: own, label: words(type), netMinor: debit - credit }];
      return parts
        .filter(({ side, netMinor }) => classes.includes(side) && netMinor !== 0n)
        .map(({ label, netMinor }) => ({ type, label, ...money(sign * netMinor, currency) }));
    });
    return html`<div class="card stack">
      <h3 class="quiet">${title}</h3>
      <p class="headline">${show(sum(lines, currency))}</p>
      <dl class="sheet">
        ${lines.map(
          (line) =>
            html`<div>
              <dt>${link(address("/accounts", { type: line.type, currency }), line.label)}</dt>
              <dd>${show(line)}</dd>
            </div>`,
        )}
      </dl>
    </div>`;
  });
  return html`<div class="columns">${cards}</div>`;
}
