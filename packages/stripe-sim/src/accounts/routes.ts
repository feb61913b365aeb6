import type Stripe from "stripe";
import { listParams, pageOf } from "../api/paging.ts";
import { noParams, route } from "../api/route.ts";
import { settlementCurrency } from "../balance/currencies.ts";
import { accountSettings } from "../payouts/schedule.ts";
import type { World } from "../world/world.ts";
import { platformCountry } from "./countries.ts";
import { accountParams, createAccount } from "./create.ts";
import { deleteAccount } from "./delete.ts";
import { accountLinkParams, createAccountLink, createLoginLink } from "./links.ts";
import { accessibleAccount, isRevoked } from "./standing.ts";

function accountOf(world: World, id: string): Stripe.Account {
  if (id !== world.state.accountId) return accessibleAccount(world, id);
  return {
    id,
    object: "account",
    capabilities: { card_payments: "active", sepa_debit_payments: "active", transfers: "active" },
    charges_enabled: true,
    country: platformCountry,
    default_currency: settlementCurrency,
    details_submitted: true,
    email: "owner@example.com",
    payouts_enabled: true,
    settings: accountSettings(world),
    type: "standard",
  };
}

export const accountRoutes = [
  route({
    method: "GET",
    path: "/v1/account",
    params: noParams,
    returns: "account",
    run: (world) => accountOf(world, world.account ?? world.state.accountId),
  }),
  route({
    method: "GET",
    path: "/v1/accounts/:id",
    params: noParams,
    returns: "account",
    run: (world, _params, id) => accountOf(world, id),
  }),
  route({
    method: "GET",
    path: "/v1/accounts",
    params: listParams,
    returns: { listOf: "account" },
    run: (world, paging) => pageOf(world, "account", paging, { matches: (account) => !isRevoked(world, account) }),
  }),
  route({ method: "POST", path: "/v1/accounts", params: accountParams, returns: "account", run: createAccount }),
  route({
    method: "DELETE",
    path: "/v1/accounts/:id",
    params: noParams,
    returns: null,
    run: (world, _params, id) => deleteAccount(world, id),
  }),
  route({
    method: "POST",
    path: "/v1/account_links",
    params: accountLinkParams,
    returns: null,
    run: createAccountLink,
  }),
  route({
    method: "POST",
    path: "/v1/accounts/:id/login_links",
    params: noParams,
    returns: null,
    run: (world, _params, id) => createLoginLink(world, id),
  }),
];
