import {
  describeError,
  endpointEventTypes,
  isForbidden,
  listWebhookEndpoints,
  ProviderOutage,
  readOwnAccount,
  readPayoutSchedule,
  missingPermissions,
  type Core,
  type Settings,
  type Store,
  type StripeClient,
} from "@moneyspine/core";
import { installation } from "@moneyspine/db";
import { formatMoney } from "@moneyspine/money";
import { failed, ok, warning, type Finding } from "./finding.ts";

const inMode = (account: string, livemode: boolean) => `${account} in ${livemode ? "live" : "test"} mode`;

/** It only compares. Binding a database to an account is for good, and so is left to the core's first start. */
export async function checkAccount({ db }: Store, settings: Settings, stripe: StripeClient): Promise<Finding> {
  let account;
  try {
    account = await readOwnAccount(settings, stripe);
  } catch (error) {
    const status = error instanceof ProviderOutage && error.status;
    // Stripe's message about a bad key quotes part of it.
    return status === 401 || status === 403
      ? failed("Stripe refuses the key.", "Set STRIPE_SECRET_KEY to a current key that may read its own account.")
      : failed(`Stripe did not answer: ${describeError(error)}`, `Let this machine reach ${settings.STRIPE_API_URL}.`);
  }

  const keyIsFor = inMode(account.stripeAccountId, account.livemode);
  const [bound] = await db.select().from(installation);
  if (!bound) {
    return failed(
      "No core has started on this database.",
      `Start \`moneyspine serve\`, which binds the database to ${keyIsFor} for good.`,
    );
  }
  const boundTo = inMode(bound.stripeAccountId, bound.livemode);
  if (boundTo === keyIsFor) return ok(keyIsFor);
  return failed(
    `The key is for ${keyIsFor}, but the database belongs to ${boundTo}.`,
    `Use a key for ${boundTo}. Another account or mode needs a database of its own.`,
  );
}

/** A key without what only one feature uses is fine for a shop without that feature. */
export async function checkPermissions(stripe: StripeClient): Promise<Finding> {
  const missing = await missingPermissions(stripe);
  if (missing.length === 0) return ok("Stripe refused none of the permissions that were tried.");
  const named = missing.map(({ name, feature }) => (feature ? `${name} (for ${feature})` : name)).join("; ");
  const finding = missing.every(({ feature }) => feature) ? warning : failed;
  return finding(`The key lacks ${named}.`, "Add these to the restricted key in Stripe's Dashboard.");
}

export async function checkPayoutSchedule(stripe: StripeClient): Promise<Finding> {
  const { interval, minimumBalances } = await readPayoutSchedule(stripe);
  if (interval === "manual") return ok("Payouts to your bank are manual.");
  if (minimumBalances.length > 0)
    return ok(`Payouts to your bank are ${interval}, and leave ${minimumBalances.map(formatMoney).join(" and ")}.`);
  return warning(
    `Payouts to your bank are ${interval}, and take what is held for sellers and wallets too. A transfer is then refused.`,
    "In Stripe's Dashboard, make payouts manual or set a minimum balance. GET /v1/funds shows how much must stay.",
  );
}

function ifPermitted<T>(call: Promise<T>): Promise<T | undefined> {
  return call.catch((error: unknown) => {
    if (isForbidden(error)) return undefined;
    throw error;
  });
}

export async function checkEndpoint(core: Core, workerUrl: string): Promise<Finding> {
  const url = `${workerUrl}/webhooks/stripe`;
  const all = await ifPermitted(listWebhookEndpoints(core.stripe));
  if (!all)
    return warning("The key may not read webhook endpoints.", "Let it, or compare the endpoint's events by hand.");

  const needed = endpointEventTypes(core).account;

  const ours = all.filter((endpoint) => endpoint.url.split("?")[0] === url && !endpoint.isForConnect);
  if (ours.length === 0) {
    return failed(
      `Stripe has no endpoint that sends this account's snapshot events to ${url}.`,
      `Add one, and put its secret in the Worker's STRIPE_WEBHOOK_SECRETS. Its events: ${needed.join(", ")}.`,
    );
  }
  const ids = (endpoints: typeof ours) => endpoints.map(({ id }) => id).join(", ");
  const enabled = ours.filter((endpoint) => endpoint.isEnabled);
  if (enabled.length === 0) return failed(`${ids(ours)} is disabled.`, "Enable it in Stripe's Dashboard.");

  const sent = new Set(enabled.flatMap((endpoint) => endpoint.eventTypes));
  const missing = sent.has("*") ? [] : needed.filter((type) => !sent.has(type));
  if (missing.length === 0) return ok(`${ids(enabled)} sends all ${needed.length} event types.`);
  return failed(
    `${ids(enabled)} does not send ${missing.join(", ")}.`,
    "Add these to its events in Stripe's Dashboard.",
  );
}
