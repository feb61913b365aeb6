import type Stripe from "stripe";
import { z } from "zod";
import { invalid } from "../api/errors.ts";
import { boolean, email, metadata, text } from "../api/params.ts";
import { newId } from "../world/random.ts";
import { emptyOwnTables } from "../world/state.ts";
import { insert, minuteSeconds, type World } from "../world/world.ts";
import { defaultCurrencies, platformCountry } from "./countries.ts";
import { requirements, setStanding } from "./standing.ts";

const request = z.strictObject({ requested: boolean });
const party = z.enum(["application", "stripe"]);

const controller = z.strictObject({
  fees: z.strictObject({ payer: z.enum(["account", "application"]) }),
  losses: z.strictObject({ payments: party }),
  requirement_collection: party,
  stripe_dashboard: z.strictObject({ type: z.enum(["express", "full", "none"]) }),
});

export const accountParams = z
  .strictObject({
    business_type: z.enum(["company", "government_entity", "individual", "non_profit"]),
    capabilities: z.strictObject({ card_payments: request, transfers: request }).partial(),
    controller: controller.partial(),
    country: text().toUpperCase(),
    email,
    metadata,
  })
  .partial();

type AccountParams = z.output<typeof accountParams>;

const v1Refusal =
  "Stripe no longer recommends Accounts v1 for new Connect integrations. Create connected accounts with POST /v2/core/accounts instead: https://docs.stripe.com/api/v2/core/accounts. If your integration requires v1 account creation for a supported compatibility scenario, enable Accounts v1 support in the Dashboard: https://dashboard.stripe.com/settings/features/feat_accounts_v1_support.";

export function createAccount(world: World, params: AccountParams): Stripe.Account {
  if (world.state.settings.accounts === "v2") throw invalid(v1Refusal);
  if (params.capabilities?.card_payments?.requested && !params.capabilities.transfers?.requested) {
    throw invalid("The card_payments capability can only be requested together with transfers.", "capabilities");
  }
  const account = openAccount(world, params);
  world.state.accountDetails[account.id] = { knownToV2At: world.now + 10 * minuteSeconds };
  return account;
}

/** Stores a new account, whichever API asked for it. */
export function openAccount(world: World, params: AccountParams): Stripe.Account {
  const { country = platformCountry, capabilities = {} } = params;
  const currency = defaultCurrencies.get(country);
  if (!currency) throw invalid(`${country} is not currently supported by Stripe.`, "country", "country_unsupported");
  const requested = Object.entries(capabilities).filter(([, capability]) => capability.requested);
  const account = insert(world, "account", {
    id: newId(world, "acct"),
    object: "account",
    business_type: params.business_type ?? null,
    capabilities: Object.fromEntries(requested.map(([name]) => [name, "inactive"])),
    charges_enabled: false,
    controller: toController(params),
    country,
    created: world.now,
    default_currency: currency,
    details_submitted: false,
    email: params.email ?? null,
    metadata: params.metadata ?? {},
    payouts_enabled: false,
    requirements: requirements(["external_account", "tos_acceptance.date", "tos_acceptance.ip"]),
    type: "none",
  });
  world.state.connected[account.id] = emptyOwnTables();
  return account;
}

function toController(params: AccountParams): Stripe.Account.Controller {
  const wanted: z.output<typeof controller> = {
    fees: { payer: "account" },
    losses: { payments: "stripe" },
    requirement_collection: "stripe",
    stripe_dashboard: { type: "full" },
    ...params.controller,
  };
  const platformIsLiable = wanted.fees.payer === "application" && wanted.losses.payments === "application";
  if (wanted.stripe_dashboard.type === "express" && !platformIsLiable) {
    throw invalid("With the Express Dashboard, the platform must pay the fees and bear the losses.", "controller");
  }
  return { ...wanted, is_controller: true, type: "application" };
}

/** An onboarded account that the platform had all along, so there is no event. */
export function createConnectedAccount(world: World, { country }: { country: string }): Stripe.Account {
  const account = openAccount(world, {
    capabilities: { card_payments: { requested: true }, transfers: { requested: true } },
    controller: {
      fees: { payer: "application" },
      losses: { payments: "application" },
      stripe_dashboard: { type: "express" },
    },
    country,
  });
  setStanding(account, []);
  return account;
}
