import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import { customerWithId } from "../../platform/customers/search.ts";
import { freeMinor } from "../../wallet/credits.ts";
import { readAdjustmentCredits } from "../../wallet/given.ts";
import { button } from "../actions/button.ts";
import { choiceFilter, datedFilters, listSection, through, type List } from "../view/list.ts";
import type { PageMaker } from "../view/page.ts";
import { address, badge, code, link, section, words } from "../view/parts.ts";
import { accountList } from "./ledger.ts";
import { orderList } from "./orders.ts";

export const customerList: List = {
  nouns: ["customer"],
  filters: datedFilters(choiceFilter("state", ["active", "erased"])),
  headers: ["Customer", "Email", "At Stripe", "First seen"],
  read: through(api.listCustomers, (customers) =>
    customers.map((customer) => [
      link(address(`/customers/${customer.id}`), customer.external_id),
      customer.email,
      code(customer.stripe_customer_id),
      customer.created_at,
    ]),
  ),
};

export const customerPage: PageMaker = async (desk, { id }) => {
  const { ask, facts, table } = desk;
  const customer = await customerWithId(desk.db, id);
  const params = { external_id: customer.externalId };
  const { data: wallets } = await ask(api.listWallets, { params });
  const { tier, subscriptions } = await ask(api.getEntitlement, { params });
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
    ${await listSection(desk, orderList, "/orders", { customer: customer.externalId })}
    ${await listSection(desk, accountList, "/accounts", { owner_id: id })}`,
  };
};
