import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import { customerWithId } from "../../platform/customers/search.ts";
import { freeMinor } from "../../wallet/credits.ts";
import { readAdjustmentCredits } from "../../wallet/given.ts";
import { button } from "../actions/button.ts";
import type { PageMaker } from "../view/layout.ts";
import { address, badge, code, link, olderLink, section, words } from "../view/parts.ts";
import { accountsTable } from "./ledger.ts";
import { ordersTable } from "./orders.ts";

export const customersPage: PageMaker = async ({ ask, table }, { query }) => {
  const page = await ask(api.listCustomers, { query });
  const rows = page.data.map((customer) => [
    link(address(`/customers/${customer.id}`), customer.external_id),
    customer.email,
    customer.created_at,
  ]);
  return {
    title: "Customers",
    body: html`${table(["Customer", "Email", "First seen"], rows, { empty: "No customers." })}${olderLink("/customers", query, page)}`,
  };
};

export const customerPage: PageMaker = async (desk, { id, query }) => {
  const { ask, facts, table } = desk;
  const customer = await customerWithId(desk.db, id);
  const params = { external_id: customer.externalId };
  const { data: wallets } = await ask(api.listWallets, { params });
  const { tier, subscriptions } = await ask(api.getEntitlement, { params });
  const ordered = await ask(api.listOrders, { query: { ...query, customer: customer.externalId } });
  const { data: accounts } = await ask(api.listLedgerAccounts, { query: { owner_id: id, limit: 100 } });
  const walletRows = wallets.map((wallet) => [
    wallet.currency,
    ...[
      wallet.available_minor,
      wallet.reserved_minor,
      wallet.bought_minor,
      wallet.granted_minor,
      wallet.debt_minor,
    ].map((minor) => money(minor, wallet.currency)),
  ]);
  const subscriptionRows = subscriptions.map((own) => [
    own.plan,
    badge(own.state),
    code(own.stripe_subscription_id) ?? "Prepaid",
    own.ends_at,
    own.auto_renewal && words(own.auto_renewal),
    own.billing === "stripe" && own.state !== "ended" && button(desk, "end-subscription", own.id),
  ]);
  const givenRows = (await readAdjustmentCredits(desk.db, id)).map((credit) => [
    credit.createdAt,
    credit.reason,
    money(credit.amountMinor, credit.currency),
    money(freeMinor(credit, desk.clock.now()), credit.currency),
    button(desk, "take-back-credit", credit.sourceId),
  ]);
  return {
    title: customer.erasedAt ? "Erased customer" : customer.externalId,
    buttons: customer.erasedAt ? [] : [button(desk, "adjust", id), button(desk, "erase", id)],
    body: html`${facts({ Email: customer.email, Language: customer.locale, Tier: tier, "Our id": code(id), "At Stripe": code(customer.stripeCustomerId), "First seen": customer.createdAt, Erased: customer.erasedAt })}
    ${section("Wallets", table(["Currency", "Available", "Reserved", "Bought", "Granted", "Debt"], walletRows, { empty: "They have never had credit." }))}
    ${givenRows.length > 0 && section("Credit given", table(["When", "Reason", "Given", "Available", ""], givenRows))}
    ${subscriptions.length > 0 && section("Subscriptions", table(["Plan", "State", "Billing", "Ends", "Renews by", ""], subscriptionRows))}
    ${section("Orders", ordersTable(desk, ordered.data))} ${olderLink(`/customers/${id}`, query, ordered)}
    ${accounts.length > 0 && section("Accounts", accountsTable(desk, accounts))}`,
  };
};
