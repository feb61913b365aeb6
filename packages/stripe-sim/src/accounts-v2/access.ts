import type Stripe from "stripe";
import { accessibleAccount } from "../accounts/standing.ts";
import { ApiError, invalid } from "../api/errors.ts";
import { find, type World } from "../world/world.ts";

export function assertV2Enabled({ state }: World): void {
  if (state.settings.accounts !== "v1") return;
  throw invalid("Accounts v2 is not enabled for your platform.", undefined, "accounts_v2_access_blocked");
}

export function isKnownToV2({ state, now }: World, { id }: Stripe.Account): boolean {
  return now >= (state.accountDetails[id]?.knownToV2At ?? 0);
}

export function accountForV2(world: World, id: string): Stripe.Account {
  if (!find(world, "account", id)) throw new ApiError(404, "The resource wasn't found.", { code: "not_found" });
  const account = accessibleAccount(world, id);
  if (isKnownToV2(world, account)) return account;
  throw invalid("Account is not yet compatible with V2 APIs.", undefined, "account_not_yet_compatible_with_v2");
}
