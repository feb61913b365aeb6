import { transferStates } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import { sellersKnownAs, sellerWithId } from "../../marketplace/search.ts";
import { byId } from "../../platform/database/paging.ts";
import { button } from "../actions/button.ts";
import { amountOf, formatAmount } from "../view/formats.ts";
import { choiceFilter, datedFilters, listSection, showList, through, type List } from "../view/list.ts";
import type { PageMaker } from "../view/page.ts";
import { address, badge, code, link, orderLink, section, words } from "../view/parts.ts";
import { invoiceList } from "./invoices.ts";
import { accountList } from "./ledger.ts";
import { orderList } from "./orders.ts";
import { eventList } from "./ticketed-events.ts";
import { unpaidTable } from "./unpaid.ts";

export const sellerList: List = {
  nouns: ["seller"],
  filters: datedFilters(choiceFilter("state", api.sellerStates)),
  headers: ["Seller", "Your id", "State", "At Stripe", "Commission", "Added"],
  read: through(api.listSellers, async (sellers, { db }) => {
    const known = Map.groupBy(await sellersKnownAs(db, sellers.map(byId)), byId);
    return sellers.flatMap((seller) =>
      (known.get(seller.id) ?? []).map(({ name, state }) => [
        link(address(`/sellers/${seller.id}`), name),
        seller.external_id,
        badge(state),
        code(seller.stripe_account_id),
        `${seller.commission_percent}%`,
        seller.created_at,
      ]),
    );
  }),
};

const transferList = (externalId: string): List => ({
  nouns: ["transfer"],
  filters: datedFilters(choiceFilter("state", transferStates)),
  headers: ["When", "Type", "State", "Why it failed", "Order", "At Stripe", "Amount"],
  read: through(
    api.listTransfers,
    (transfers) =>
      transfers.map((transfer) => [
        transfer.created_at,
        words(transfer.type),
        badge(transfer.state),
        transfer.failure_message,
        orderLink(transfer.order_id),
        code(transfer.provider_id),
        amountOf(transfer),
      ]),
    { external_id: externalId },
  ),
});

const payoutList = (externalId: string): List => ({
  nouns: ["payout to their bank", "payouts to their bank"],
  filters: datedFilters(),
  headers: ["Arrives", "State", "Why it failed", "At Stripe", "Amount"],
  read: through(
    api.listBankPayouts,
    (payouts) =>
      payouts.map((payout) => [
        payout.arrives_at,
        badge(payout.state),
        payout.failure_code,
        code(payout.id),
        amountOf(payout),
      ]),
    { external_id: externalId },
  ),
});

const ownListPage =
  (title: string, listOf: (externalId: string) => List): PageMaker =>
  async (desk, request) => {
    const { externalId, knownAs } = await sellerWithId(desk.db, request.id);
    return showList(desk, request, listOf(externalId), { title: `${title} ${knownAs}` });
  };

export const transfersPage = ownListPage("Transfers to", transferList);
export const sellerPayoutsPage = ownListPage("Payouts to the bank of", payoutList);

export const sellerPage: PageMaker = async (desk, { id }) => {
  const { ask, facts, table, settings } = desk;
  const row = await sellerWithId(desk.db, id);
  const own = { seller: row.externalId };
  const {
    payout_account: account,
    balances,
    ...seller
  } = await ask(api.getSeller, { params: { external_id: row.externalId } });
  const balanceRows = balances.map(({ currency, ...parts }) => [
    currency,
    ...[parts.held_minor, parts.released_minor, parts.debt_minor].map((minor) => money(minor, currency)),
  ]);
  return {
    title: row.knownAs,
    status: html`${badge(account?.can_receive ? "ready" : "not_ready")} ${seller.payouts_paused && badge("paused")}`,
    buttons: [
      html`<a class="button" href="${address(`/sellers/${id}/statement`)}">Statement</a>`,
      button(desk, seller.payouts_paused ? "resume" : "pause", id),
      button(desk, "adjust-seller", id),
      button(desk, "outside-payout", id),
      balances.some((balance) => balance.debt_minor > 0n) && button(desk, "write-off-debt", id),
      seller.stripe_account_id !== null && button(desk, "replace-account", id),
    ],
    body: html`${facts({
      "Your id": seller.external_id,
      "Legal name": seller.legal_details?.name,
      "VAT id": seller.legal_details?.vat_id,
      Email: seller.email,
      Commission: `${seller.commission_percent}%`,
      "Fixed fee": seller.fixed_fees.map((fee) => formatAmount(amountOf(fee))).join(", "),
      "Transfer schedule": seller.payout_schedule && words(seller.payout_schedule.interval),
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
    ${balances.some((balance) => balance.held_minor + balance.released_minor > 0n) && section("Why it has not been paid", await unpaidTable(desk, row))}
    ${await listSection(desk, transferList(row.externalId), `/sellers/${id}/transfers`)}
    ${await listSection(desk, payoutList(row.externalId), `/sellers/${id}/payouts`)}
    ${await listSection(desk, orderList, "/orders", own)} ${await listSection(desk, invoiceList, "/invoices", own)}
    ${await listSection(desk, eventList, "/events", own)}
    ${await listSection(desk, accountList, "/accounts", { owner_id: id })}`,
  };
};
