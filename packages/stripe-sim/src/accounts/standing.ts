import type Stripe from "stripe";
import { ApiError, invalid, missing } from "../api/errors.ts";
import { emit, snapshot } from "../events/emit.ts";
import { find, get, type World } from "../world/world.ts";
import { applicationOf } from "./application.ts";
import { isInTransferRegion, platformCountry } from "./countries.ts";

export function requirements(due: string[]): Stripe.Account.Requirements {
  return {
    alternatives: [],
    current_deadline: null,
    currently_due: due,
    disabled_reason: due.length > 0 ? "requirements.past_due" : null,
    errors: [],
    eventually_due: due,
    past_due: due,
    pending_verification: [],
  };
}

/** An account can do everything that was requested for it while nothing is due, and otherwise nothing. */
export function setStanding(account: Stripe.Account, due: string[]): void {
  const enabled = due.length === 0;
  const requested = Object.keys(account.capabilities ?? {});
  account.capabilities = Object.fromEntries(requested.map((name) => [name, enabled ? "active" : "inactive"]));
  account.charges_enabled = enabled;
  account.details_submitted ||= enabled;
  account.payouts_enabled = enabled;
  account.requirements = requirements(due);
}

function changeStanding(world: World, accountId: string, due: string[]): Stripe.Account {
  const account = get(world, "account", accountId);
  const changes = snapshot(account);
  setStanding(account, due);
  const previous = changes();
  if (previous) emit({ ...world, account: account.id }, "account.updated", account, previous);
  return account;
}

export const onboard = (world: World, accountId: string) => changeStanding(world, accountId, []);

export const restrict = (world: World, accountId: string) =>
  changeStanding(world, accountId, ["individual.verification.document"]);

export const isRevoked = ({ state }: World, { id }: Stripe.Account) => state.accountDetails[id]?.revoked ?? false;

export function revokeAccess(world: World, accountId: string): void {
  const { id } = accessibleAccount(world, accountId);
  world.state.accountDetails[id] = { ...world.state.accountDetails[id], revoked: true };
  emit({ ...world, account: id }, "account.application.deauthorized", {
    id: applicationOf(world),
    object: "application",
    name: null,
  });
}

/** Stripe does not say whether an account exists, only that the key has no access to it. */
export function accessibleAccount(world: World, accountId: string): Stripe.Account {
  const account = find(world, "account", accountId);
  if (account && !isRevoked(world, account)) return account;
  const message = `The provided key does not have access to account '${accountId}' (or that account does not exist).`;
  throw new ApiError(403, message, { code: "account_invalid" });
}

/** The world as a connected account sees it, or as the platform does if there is none. */
export function actingAs(world: World, accountId: string | undefined): World {
  if (accountId === undefined || accountId === world.state.accountId) return world;
  return { ...world, account: accessibleAccount(world, accountId).id };
}

export const canReceive = (account: Stripe.Account) => account.capabilities?.transfers === "active";

export function assertTransferable(world: World, accountId: string, param: string, isMerchant = false): void {
  if (!find(world, "account", accountId)) throw missing("destination", accountId, param);
  const account = accessibleAccount(world, accountId);
  if (!canReceive(account)) {
    const message = "Your destination account needs to have the transfers capability enabled.";
    throw invalid(message, param, "insufficient_capabilities_for_transfer");
  }
  if (!isMerchant && !isInTransferRegion(account.country)) {
    const message = `Funds cannot be sent from ${platformCountry} to accounts in ${account.country} without on_behalf_of.`;
    throw invalid(message, param, "transfers_not_allowed");
  }
}
