import type Stripe from "stripe";
import { openAccount } from "../accounts/create.ts";
import { invalid } from "../api/errors.ts";
import { invalidField } from "../api/v2.ts";
import type { World } from "../world/world.ts";
import type { AccountFields } from "./params.ts";
import { toV2Account } from "./view.ts";

/** An account is stored once, in its v1 form, which is how v1 can read and pay it. */
export function createV2Account(world: World, fields: AccountFields): Stripe.V2.Core.Account {
  const { configuration = {}, identity, dashboard = "none" } = fields;
  const configurations = (["merchant", "recipient"] as const).filter((name) => configuration[name]);
  const { responsibilities } = fields.defaults ?? {};
  const takesCards = configuration.merchant?.capabilities?.card_payments?.requested ?? false;
  const receives = configuration.recipient?.capabilities?.stripe_balance?.stripe_transfers?.requested ?? false;
  if (!configurations[0]) throw invalidField("configuration", "The simulator models only merchants and recipients.");
  assertComplete(fields, configurations[0], receives);
  assertSupported(fields, receives && !takesCards);

  const platformIsLiable = responsibilities?.losses_collector === "application";
  const account = openAccount(world, {
    business_type: identity?.entity_type,
    capabilities: { card_payments: { requested: takesCards }, transfers: { requested: receives } },
    controller: {
      fees: { payer: responsibilities?.fees_collector === "application" ? "application" : "account" },
      losses: { payments: platformIsLiable ? "application" : "stripe" },
      requirement_collection: platformIsLiable && dashboard === "none" ? "application" : "stripe",
      stripe_dashboard: { type: dashboard },
    },
    country: identity?.country,
    email: fields.contact_email,
    metadata: fields.metadata,
  });
  world.state.accountDetails[account.id] = { configurations, displayName: fields.display_name };
  return toV2Account(world, account, fields.include);
}

function assertComplete(fields: AccountFields, configuration: string, receives: boolean): void {
  if (fields.configuration?.recipient && !fields.contact_email) {
    const message = "If configuration.recipient is supplied, the Account must have a contact email.";
    throw invalidField("configuration.recipient", message);
  }
  if (!fields.identity?.country) {
    const message = `The field identity.country is required before setting configuration.${configuration}.`;
    throw invalid(message, undefined, "identity_country_required");
  }
  if (!fields.configuration?.merchant && !receives) return;
  const message = "Required for a merchant, and for a recipient with stripe_transfers.";
  if (!fields.dashboard) throw invalidField("dashboard", message);
  if (!fields.defaults?.responsibilities) throw invalidField("defaults.responsibilities", message);
}

function assertSupported({ dashboard, defaults, identity }: AccountFields, onlyReceives: boolean): void {
  const { fees_collector: fees, losses_collector: losses } = defaults?.responsibilities ?? {};
  if (dashboard === "express" && (fees !== "application" || losses !== "application")) {
    throw invalid(
      "If `dashboard` is `express`, `fees_collector` must be `application` and `losses_collector` must be `application`.",
      undefined,
      "account_controller_express_dash_without_application_losses_or_fees",
    );
  }
  if (losses === "application" && fees !== "application") {
    throw invalid(
      "If `losses_collector` is `application`, `fees_collector` must also be `application`.",
      undefined,
      "account_controller_stripe_pricing_platform_liable",
    );
  }
  if (onlyReceives && identity?.country === "US") {
    throw invalid(
      "The stripe_balance.stripe_transfers capability cannot be requested without the configuration.merchant.capabilities.card_payments capability.",
      undefined,
      "capability_not_available_without_other_capability",
    );
  }
}
