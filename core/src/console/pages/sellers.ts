import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import { sellerWithId } from "../../marketplace/search.ts";
import { button } from "../actions/button.ts";
import { control, periodFields } from "../actions/controls.ts";
import { amountOf, formatAmount } from "../view/formats.ts";
import type { PageMaker } from "../view/layout.ts";
import { address, badge, code, link, olderLink, orderLink, section, words } from "../view/parts.ts";
import { invoicesSection } from "./invoices.ts";
import { accountsTable } from "./ledger.ts";
import { eventsTable } from "./ticketed-events.ts";

export const sellersPage: PageMaker = async ({ ask, table }, { query }) => {
  const page = await ask(api.listSellers, { query });
  const rows = page.data.map((seller) => [
    link(address(`/sellers/${seller.id}`), seller.external_id),
    code(seller.stripe_account_id),
    `${seller.commission_percent}%`,
    seller.payouts_paused && badge("paused"),
    seller.created_at,
  ]);
  return {
    title: "Sellers",
    body: html`${table(["Seller", "At Stripe", "Commission", "Payouts", "Added"], rows, { empty: "No sellers." })}${olderLink("/sellers", query, page)}`,
  };
};

export const sellerPage: PageMaker = async (desk, { id, query }) => {
  const { ask, facts, table, settings } = desk;
  const params = { external_id: (await sellerWithId(desk.db, id)).externalId };
  const { payout_account: account, balances, ...seller } = await ask(api.getSeller, { params });
  const moved = await ask(api.listTransfers, { params, query });
  const { data: payouts } = await ask(api.listBankPayouts, { params, query: { limit: 10 } });
  const { data: accounts } = await ask(api.listLedgerAccounts, { query: { owner_id: id, limit: 100 } });
  const { data: events } = await ask(api.listTicketedEvents, { query: { seller: seller.external_id, limit: 10 } });
  const balanceRows = balances.map(({ currency, ...parts }) => [
    currency,
    ...[parts.held_minor, parts.released_minor, parts.debt_minor].map((minor) => money(minor, currency)),
  ]);
  const transferRows = moved.data.map((transfer) => [
    transfer.created_at,
    words(transfer.type),
    html`${badge(transfer.state)} ${transfer.failure_message}`,
    orderLink(transfer.order_id),
    code(transfer.provider_id),
    amountOf(transfer),
  ]);
  const payoutRows = payouts.map((payout) => [
    payout.arrives_at,
    html`${badge(payout.state)} ${payout.failure_code}`,
    code(payout.id),
    amountOf(payout),
  ]);
  const choices = Object.fromEntries(accounts.map(({ currency }) => [currency, currency]));
  const statementForm = html`<form class="card inline" action="${address(`/downloads/statements/${id}`)}">
    ${[{ name: "currency", label: "Currency", choices }, ...periodFields].map((field) => control(field, {}))}
    <button>Download CSV</button>
  </form>`;
  return {
    title: seller.external_id,
    status: html`${badge(account?.can_receive ? "ready" : "not_ready")} ${seller.payouts_paused && badge("paused")}`,
    buttons: [
      button(desk, seller.payouts_paused ? "resume" : "pause", id),
      button(desk, "adjust-seller", id),
      button(desk, "outside-payout", id),
      balances.some((balance) => balance.debt_minor > 0n) && button(desk, "write-off-debt", id),
      seller.stripe_account_id !== null && button(desk, "replace-account", id),
    ],
    body: html`${facts({
      Name: seller.name,
      "Legal name": seller.legal_details?.name,
      "VAT id": seller.legal_details?.vat_id,
      Email: seller.email,
      Commission: `${seller.commission_percent}%`,
      "Fixed fee": seller.fixed_fees.map((fee) => formatAmount(amountOf(fee))).join(", "),
      "Payout schedule": seller.payout_schedule && words(seller.payout_schedule.interval),
      "Next payout": seller.next_payout_at,
      "Earnings are held": seller.release_on_call
        ? "Until released"
        : `${seller.hold_days ?? settings.SELLER_HOLD_DAYS} days`,
      Country: account?.country,
      "Our id": code(id),
      "At Stripe": code(seller.stripe_account_id),
      "Stripe was asked": account?.checked_at,
      "Disabled because": account?.disabled_reason,
      "Stripe still needs": account?.requirements_due.join(", "),
    })}
    ${section("Owed", table(["Currency", "Held", "Released", "Their debt"], balanceRows, { empty: "Nothing is owed either way." }))}
    ${section("Statements", [accountsTable(desk, accounts), ...(accounts.length > 0 ? [statementForm] : [])])}
    ${await invoicesSection(desk, "Latest commission invoices", { seller: seller.external_id, subject: "commission", limit: 12 })}
    ${section("Transfers", table(["When", "Type", "State", "Order", "At Stripe", "Amount"], transferRows))}
    ${olderLink(`/sellers/${id}`, query, moved)}
    ${payouts.length > 0 && section("Latest payouts to their bank", table(["Arrives", "State", "At Stripe", "Amount"], payoutRows))}
    ${events.length > 0 && section("Latest events", eventsTable(desk, events))}`,
  };
};
