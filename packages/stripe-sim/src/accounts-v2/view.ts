import type Stripe from "stripe";
import { timestamp } from "../api/v2.ts";
import type { AccountDetails } from "../world/state.ts";
import type { World } from "../world/world.ts";
import type { Include } from "./params.ts";

type V2Account = Stripe.V2.Core.Account;

/** Those of an account that v1 made follow from its capabilities. */
export function configurationsOf(
  { state }: World,
  account: Stripe.Account,
): NonNullable<AccountDetails["configurations"]> {
  const { card_payments: merchant, transfers: recipient } = account.capabilities ?? {};
  const implied = (["merchant", "recipient"] as const).filter((name) => ({ merchant, recipient })[name]);
  return state.accountDetails[account.id]?.configurations ?? implied;
}

/** The larger sections are left out unless `include` names them. */
export function toV2Account(world: World, account: Stripe.Account, include: Include = []): V2Account {
  const applied = configurationsOf(world, account);
  const shown = applied.filter((name) => include.includes(`configuration.${name}`));
  const sections = configurationOf(account);
  return {
    id: account.id,
    object: "v2.core.account",
    applied_configurations: applied,
    closed: false,
    ...(shown.length > 0 && { configuration: Object.fromEntries(shown.map((name) => [name, sections[name]])) }),
    contact_email: account.email ?? undefined,
    created: timestamp(account.created ?? 0),
    dashboard: account.controller?.stripe_dashboard?.type as V2Account["dashboard"],
    ...(include.includes("defaults") && { defaults: defaultsOf(account) }),
    display_name: world.state.accountDetails[account.id]?.displayName,
    ...(include.includes("future_requirements") && { future_requirements: { entries: [] } }),
    ...(include.includes("identity") && {
      identity: { country: account.country, entity_type: account.business_type ?? undefined },
    }),
    livemode: world.livemode,
    metadata: account.metadata,
    ...(include.includes("requirements") && { requirements: requirementsOf(account) }),
  };
}

function capability(isActive: boolean): Stripe.V2.Core.Account.Configuration.Merchant.Capabilities.CardPayments {
  if (isActive) return { status: "active", status_details: [] };
  return { status: "restricted", status_details: [{ code: "requirements_past_due", resolution: "provide_info" }] };
}

function configurationOf(account: Stripe.Account): Stripe.V2.Core.Account.Configuration {
  const { card_payments: cards, transfers } = account.capabilities ?? {};
  const payouts = capability(account.payouts_enabled);
  return {
    merchant: {
      applied: true,
      capabilities: cards ? { card_payments: capability(cards === "active"), stripe_balance: { payouts } } : {},
    },
    recipient: {
      applied: true,
      capabilities: transfers
        ? { stripe_balance: { payouts, stripe_transfers: capability(transfers === "active") } }
        : {},
    },
  };
}

function defaultsOf({ controller, default_currency: currency }: Stripe.Account): Stripe.V2.Core.Account.Defaults {
  const party = (name: string | undefined) => (name === "application" ? "application" : "stripe");
  return {
    currency,
    responsibilities: {
      fees_collector: party(controller?.fees?.payer),
      losses_collector: party(controller?.losses?.payments),
      requirements_collector: party(controller?.requirement_collection),
    },
  };
}

function requirementsOf(account: Stripe.Account): Stripe.V2.Core.Account.Requirements {
  const due = account.requirements?.past_due ?? [];
  return {
    entries: due.map((description) => ({
      awaiting_action_from: "user",
      description,
      errors: [],
      impact: {},
      minimum_deadline: { status: "past_due" },
      requested_reasons: [{ code: account.details_submitted ? "routine_verification" : "routine_onboarding" }],
    })),
    summary: due.length > 0 ? { minimum_deadline: { status: "past_due" } } : {},
  };
}
